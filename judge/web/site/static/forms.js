"use strict";

// Sends forms without leaving the page, so that a refusal or a broken network loses nothing that was typed.
// A <template> in a form holds a question to confirm first. A form with data-guarded asks before its changes are left.
{
  const language = document.documentElement.lang;
  const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
  let toastTimer = 0;

  /** @type {Set<Element>} */
  const unsaved = new Set();
  document.addEventListener("input", (event) => {
    const form = event.target instanceof Element && event.target.closest("form[data-guarded]");
    if (form) unsaved.add(form);
  });
  addEventListener("beforeunload", (event) => {
    if ([...unsaved].some((form) => form.isConnected)) event.preventDefault();
  });

  /** One of this script's own messages, which the page carries in its language. */
  const message = (/** @type {string} */ name) => toast.dataset[name] || "";

  /** @param {string} text @param {boolean} failed */
  const say = (text, failed) => {
    toast.textContent = text;
    toast.classList.toggle("failed", failed && text !== "");
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), failed || text.includes("\n") ? 20000 : 4000);
  };

  /** @param {File} file @returns {Promise<string>} */
  const base64 = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
      reader.onerror = () =>
        reject(new Error(message("fileMoved")));
      reader.readAsDataURL(file);
    });

  /** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
  const fieldsOf = async (form, button) => {
    const fields = new URLSearchParams();
    new FormData(form).forEach((value, name) => fields.set(name, String(value)));
    if (button.name) fields.set(button.name, button.value);
    const picker = form.querySelector("input[type=file]");
    const files = picker instanceof HTMLInputElement && picker.files ? [...picker.files] : [];
    const most = Number((picker && picker.getAttribute("data-most")) || 256 * 1024);
    if (files.reduce((sum, file) => sum + file.size, 0) > most) {
      const limit = most < 2 ** 20 ? `${Math.floor(most / 2 ** 10)} KiB` : `${Math.floor(most / 2 ** 20)} MiB`;
      throw new Error(`${message("tooLarge")} ${message("limit")} ${limit}`);
    }
    if (files.length > 0) fields.delete("source");
    for (const [index, file] of files.entries()) {
      fields.set(`upload${index || ""}`, await base64(file));
      fields.set(`name${index || ""}`, file.name);
    }
    return fields;
  };

  /** @param {string} name @param {string} data In Base64. */
  const saveFile = (name, data) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
    link.download = name;
    link.click();
  };

  /** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
  const send = async (form, button) => {
    // A listener adds what must be saved first.
    /** @type {Promise<unknown>[]} */
    const saves = [];
    document.dispatchEvent(new CustomEvent("sending", { detail: { form, saves } }));
    const body = await fieldsOf(form, button);
    await Promise.all(saves);
    const address = button.getAttribute("formaction") || form.getAttribute("action") || "";
    const response = await fetch(address, { method: "POST", body, headers: { "X-Requested-With": "fetch" } }).catch(() => {
      throw new Error(message("unreachable"));
    });
    // A proxy's refusal is a page of its own. Ours names the limit.
    if (response.status === 413 && !(response.headers.get("Content-Type") || "").includes("json"))
      throw new Error(message("tooLarge"));
    const answer = await response.json();
    if (form.matches("#logout") && (response.ok || response.status === 401))
      return document.dispatchEvent(new CustomEvent("signed-in", { detail: "" }));
    if (!response.ok) throw new Error(answer.message);
    unsaved.delete(form);
    if (answer.file) saveFile(answer.file, answer.data);
    else if (answer.location !== location.pathname) return location.assign(answer.location);
    if ("clears" in form.dataset) form.reset();
    say(answer.message, false);
    document.dispatchEvent(new Event("refresh"));
  };

  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.method !== "post") return;
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (event.submitter || form.querySelector("button"));
    const template = form.querySelector("template");
    const question = template && template.content.querySelector(`[lang=${language}]`);
    if (button.hasAttribute("aria-busy") || (question && !confirm(question.textContent || ""))) return;
    button.setAttribute("aria-busy", "true");
    await send(form, button).catch((error) => say(error.message, true));
    button.removeAttribute("aria-busy");
  });

  /**
   * The clipboard's own interface needs HTTPS, which a classroom seldom has.
   * @param {Element} element
   */
  const copy = (element) => {
    const selection = /** @type {Selection} */ (getSelection());
    selection.selectAllChildren(element);
    if (document.execCommand("copy")) say(message("copied"), false);
  };

  const dismissedKey = `dismissed ${document.body.dataset.me}`;
  const dismissed = () => (localStorage.getItem(dismissedKey) || "").split(" ");
  const hideOldNews = () => {
    for (const key of dismissed()) document.querySelectorAll(`#news [data-key="${key}"]`).forEach((news) => news.remove());
  };

  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    const heading = button.closest("h3");
    if ("copy" in button.dataset && heading && heading.nextElementSibling) copy(heading.nextElementSibling);
    if ("print" in button.dataset) print();
    if ("dismiss" in button.dataset && button.parentElement) {
      localStorage.setItem(dismissedKey, [...dismissed(), button.parentElement.dataset.key].join(" "));
      hideOldNews();
    }
  });
  document.addEventListener("refreshed", hideOldNews);
  addEventListener("storage", hideOldNews);
  hideOldNews();
}
