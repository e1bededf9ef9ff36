"use strict";

// Keeps the editor's text on the server. Each save names the version that the typing began from, and the server keeps
// it as a spare if the draft has moved on since. The tab itself keeps only what it has yet to get there.
// The editor's form sends "edited" events and takes "show-draft" events, each with a source and a language.
{
  /** @typedef {{source: string, language: string}} Text */
  /** @typedef {Text & {version: number}} Draft */
  /** @typedef {Text & {base: number, writer: string, number: number}} Edit */

  const SAVE_MS = 1000;
  const RETRY_MS = 5000;

  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const form = /** @type {HTMLFormElement} */ (element("editor"));
  const overtaken = /** @type {HTMLFormElement} */ (element("overtaken"));
  const unsavedNotice = element("unsaved");
  const key = `draft ${document.body.dataset.me} ${location.pathname}`;
  const otherTabs = new BroadcastChannel(key);

  /** @returns {Draft} */
  const served = () => {
    const { source = "", language = "", version } = element("draft").dataset;
    return { source, language, version: Number(version) };
  };
  const show = (/** @type {Text} */ text) => form.dispatchEvent(new CustomEvent("show-draft", { detail: text }));

  /** The last version of the draft that the editor has held. */
  let version = served().version;
  /** What the editor holds, unless that is the draft. */
  let edit = /** @type {Edit | null} */ (JSON.parse(sessionStorage.getItem(key) || "null"));
  /** The last edit that the server kept as a spare. */
  let spare = /** @type {Edit | null} */ (null);

  const remember = () => {
    sessionStorage.removeItem(key);
    if (edit && edit !== spare && !isTooLarge(edit)) sessionStorage.setItem(key, JSON.stringify(edit));
  };
  const isTooLarge = (/** @type {Text} */ text) => new Blob([text.source]).size > Number(unsavedNotice.dataset.most);

  /** @param {Draft} draft */
  const follow = (draft) => {
    if (edit || draft.version <= version) return;
    version = draft.version;
    show(draft);
  };

  /** Says why the server lacks the latest edit, or with "" that it has it. */
  const showFailure = (/** @type {string | undefined} */ reason) => {
    unsavedNotice.hidden = reason === "";
    element("unsaved-reason").textContent = reason || "";
  };

  /** @param {Edit} sent */
  const noteSpare = (sent) => {
    spare = sent;
    /** @type {HTMLInputElement} */ (overtaken.elements.namedItem("spare")).value = sent.writer;
    if (!overtaken.hidden) return;
    overtaken.hidden = false;
    overtaken.scrollIntoView({ block: "nearest" });
  };

  /** @param {Edit} sent @param {number} saved The version that it became. */
  const noteSaved = (sent, saved) => {
    version = saved;
    overtaken.hidden = true;
    if (edit === sent) edit = null;
    if (edit) edit.base = saved;
    otherTabs.postMessage({ source: sent.source, language: sent.language, version });
  };

  const send = async () => {
    const sent = edit;
    if (!sent || sent === spare) return;
    if (isTooLarge(sent)) return showFailure(unsavedNotice.dataset.tooLarge);
    const body = new URLSearchParams(Object.entries(sent).map(([name, value]) => [name, String(value)]));
    body.set("token", /** @type {HTMLInputElement} */ (form.elements.namedItem("token")).value);
    // A request can outlive its tab only if it is small.
    const keepalive = String(body).length < 60000;
    const headers = { "X-Requested-With": "fetch" };
    const response = await fetch(overtaken.action, { method: "POST", body, headers, keepalive }).catch(() => null);
    const answer = response && (await response.json().catch(() => null));
    if (!response || !answer || !response.ok) {
      showFailure(answer ? answer.message : element("toast").dataset.unreachable);
      if (!response || !answer || response.status >= 429) saveIn(RETRY_MS);
      return;
    }
    // A page that is being hidden sends out of turn, so a later edit's answer may have come already.
    if (!edit || edit.writer !== sent.writer) return;
    showFailure("");
    if (answer.version === null) noteSpare(sent);
    else noteSaved(sent, answer.version);
    remember();
  };

  let saveTimer = 0;
  let saving = Promise.resolve();
  const save = () => {
    clearTimeout(saveTimer);
    saveTimer = 0;
    return (saving = saving.then(send));
  };
  const saveIn = (/** @type {number} */ delay) => (saveTimer = saveTimer || setTimeout(save, delay));
  const refresh = () => document.dispatchEvent(new Event("refresh"));

  /** Lets the editor follow the draft again, once what it holds is safe as a spare. */
  const leaveSpare = async () => {
    await save();
    if (edit !== spare) return;
    edit = spare = null;
    // Whatever the server has now is newer, and anything typed before it arrives is a spare again.
    version = -1;
    overtaken.hidden = true;
  };

  form.addEventListener("edited", (event) => {
    const run = edit || { base: version, writer: crypto.getRandomValues(new Uint32Array(2)).join("-"), number: 0 };
    edit = { ...run, .../** @type {CustomEvent<Text>} */ (event).detail, number: run.number + 1 };
    remember();
    saveIn(SAVE_MS);
  });
  document.addEventListener("sending", (event) => {
    const { form: sentForm, saves } = /** @type {CustomEvent} */ (event).detail;
    saves.push(sentForm.action === overtaken.action && edit ? leaveSpare() : save());
  });
  element("show-newer").addEventListener("click", () => leaveSpare().then(refresh));
  document.addEventListener("refreshed", () => follow(served()));
  otherTabs.onmessage = (event) => follow(event.data);
  // Its reader may have been at another computer meanwhile.
  document.addEventListener("visibilitychange", () => (document.hidden ? send() : refresh()));
  addEventListener("focus", refresh);
  addEventListener("blur", save);

  show(edit || served());
  save();
}
