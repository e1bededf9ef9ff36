"use strict";

// Saves answers as they are given. Only those that have changed are sent, so two tabs cannot undo each other's.
// The tab keeps what it has yet to get to the server, and tries again until it has.
{
  /** @typedef {Record<string, string[]>} Answers */
  /** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

  const TYPING_MS = 700;
  const RETRY_MS = 2000;

  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const form = /** @type {HTMLFormElement} */ (element("answers"));
  const value = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const served = () => element("served").dataset;
  const shape = served().shape;
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[name^='a.']")]);
  const idOf = (/** @type {Field} */ field) => field.name.slice(2);
  const key = `answers ${document.body.dataset.me} ${location.pathname} ${value("basis").value} ${!value("nonce").value}`;

  /** @type {Map<string, string[]>} */
  const unsaved = new Map("editable" in form.dataset ? JSON.parse(sessionStorage.getItem(key) || "[]") : []);
  // The teacher may have taken a question out since.
  for (const id of unsaved.keys()) if (!fields.some((field) => idOf(field) === id)) unsaved.delete(id);
  /** Of the latest answers that this page has had from the server, or sent to it. */
  let version = -1;
  let timer = 0;
  let saving = Promise.resolve();

  const read = (/** @type {string} */ id) =>
    fields
      .filter((field) => idOf(field) === id && (field instanceof HTMLTextAreaElement || field.checked))
      .map((field) => field.value);

  /** @param {Field} field */
  const fit = (field) => {
    if (!(field instanceof HTMLTextAreaElement)) return;
    const lines = field.value.split("\n");
    field.rows = Math.max(lines.length, 1);
    field.cols = Math.max(22, ...lines.map((line) => line.length + 2));
  };

  /** @param {Map<string, string[]>} answers */
  const show = (answers) => {
    for (const field of fields) {
      const given = unsaved.get(idOf(field)) || answers.get(idOf(field)) || [];
      if (field instanceof HTMLInputElement) field.checked = given.includes(field.value);
      else if (field.value.trim() !== (given[0] || "").trim()) field.value = given[0] || "";
      fit(field);
    }
  };

  /** @param {"saved" | "saving" | "failed"} state @param {string} reason */
  const tell = (state, reason = "") => {
    form.dataset.state = state;
    element("why-unsaved").textContent = reason;
    const ids = [...new Set(fields.map(idOf))];
    element("answered").textContent = `${ids.filter((id) => read(id).join("").trim()).length} / ${ids.length}`;
    sessionStorage.setItem(key, JSON.stringify([...unsaved]));
  };

  const send = async () => {
    const sent = new Map(unsaved);
    if (sent.size === 0) return;
    const body = new URLSearchParams({ answers: JSON.stringify(Object.fromEntries(sent)) });
    for (const name of ["token", "basis", "nonce"]) body.set(name, value(name).value);
    const options = { method: "POST", body, headers: { "X-Requested-With": "fetch" }, keepalive: String(body).length < 60000 };
    const response = await fetch(form.action, options).catch(() => null);
    const answer = response && (await response.json().catch(() => null));
    if (!response || !answer || !response.ok) {
      if (!response || !answer || ![400, 409, 413].includes(response.status)) saveIn(RETRY_MS);
      return tell("failed", answer ? answer.message : element("toast").dataset.unreachable);
    }
    version = answer.version;
    for (const [id, given] of sent) if (unsaved.get(id) === given) unsaved.delete(id);
    if (answer.notice) tell("failed", answer.notice);
    else tell(unsaved.size > 0 ? "saving" : "saved");
  };
  const save = () => {
    clearTimeout(timer);
    timer = 0;
    return (saving = saving.then(send));
  };
  const saveIn = (/** @type {number} */ delay) => (timer = timer || setTimeout(save, delay));

  const follow = () => {
    // Other questions, or another time, need the whole page anew.
    if (served().shape !== shape) return save().then(() => location.reload());
    if (!("editable" in form.dataset)) return;
    const saved = JSON.parse(served().saved || "");
    if (saved.version <= version) return;
    version = saved.version;
    show(new Map(Object.entries(saved.answers)));
    if (form.dataset.state !== "failed") tell(unsaved.size > 0 ? "saving" : "saved");
  };

  form.addEventListener("input", (event) => {
    const field = /** @type {Field} */ (event.target);
    unsaved.set(idOf(field), read(idOf(field)));
    fit(field);
    tell("saving");
    if (field instanceof HTMLInputElement) save();
    else saveIn(TYPING_MS);
  });
  form.addEventListener("change", save);
  // Enter on a choice must not use up an attempt.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  document.addEventListener("sending", (event) => {
    const { form: sentForm, saves } = /** @type {CustomEvent} */ (event).detail;
    if (sentForm === form) value("answers").value = JSON.stringify(Object.fromEntries(fields.map((field) => [idOf(field), read(idOf(field))])));
    saves.push(save());
  });
  document.addEventListener("refreshed", follow);
  document.addEventListener("visibilitychange", () => (document.hidden ? send() : document.dispatchEvent(new Event("refresh"))));
  addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0 && form.dataset.state === "failed" && served().shape === shape) event.preventDefault();
  });

  fields.forEach(fit);
  follow();
  save();
}
