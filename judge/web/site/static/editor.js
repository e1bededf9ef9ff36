"use strict";

// The editor on a problem's page. The server keeps the draft, and the tab keeps only what it has yet to get there.
{
  /**
   * @typedef {object} Editor
   * @property {(name: string, value: unknown) => void} setOption
   * @property {(event: string, listener: () => void) => void} on
   * @property {(text: string) => void} setValue
   * @property {() => void} save
   * @property {() => void} refresh
   */
  /** @type {{fromTextArea: (area: HTMLTextAreaElement, options: object) => Editor}} */
  const codeMirror = Reflect.get(window, "CodeMirror");
  /** By a language's first extension. */
  const MODES = new Map([
    [".c", "text/x-csrc"], [".cpp", "text/x-c++src"], [".java", "text/x-java"], [".py", "python"], [".go", "go"],
    [".rs", "rust"], [".pas", "pascal"], [".js", "javascript"],
  ]);

  const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
  const source = /** @type {HTMLTextAreaElement} */ (document.getElementById("source"));
  const typing = /** @type {HTMLElement} */ (document.getElementById("typing"));
  const chosen = /** @type {HTMLElement} */ (document.getElementById("chosen"));
  const trial = /** @type {HTMLElement} */ (document.getElementById("trial"));
  const picker = /** @type {HTMLInputElement} */ (form.querySelector("input[type=file]"));
  const languages = /** @type {HTMLSelectElement} */ (form.querySelector("select"));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const draftKey = `draft ${document.body.dataset.me} ${location.pathname}`;
  const otherTabs = new BroadcastChannel(draftKey);
  const SAVE_MS = 1000;
  const RETRY_MS = 5000;

  const extensionsOf = (/** @type {HTMLOptionElement} */ option) => (option ? option.dataset.extensions || "" : "").split(" ");

  /** The language of what is typed, which the menu does not show while a file is chosen. */
  let typedLanguage = languages.value;
  /** @param {string} text */
  const readDraft = (text) => {
    const draft = JSON.parse(text);
    source.value = draft.source;
    if ([...languages.options].some((option) => option.value === draft.language)) typedLanguage = draft.language;
  };
  const unsaved = () => sessionStorage.getItem(draftKey);
  readDraft(unsaved() || JSON.stringify({ source: source.defaultValue }));

  /** Shows the language's starter code, unless that would replace something that was typed. */
  const offerStarter = () => {
    const options = [...languages.options];
    const isUntouched = !source.value.trim() || options.some((option) => option.dataset.starter === source.value);
    const option = options.find((each) => each.value === typedLanguage);
    if (isUntouched && option) source.value = option.dataset.starter || "";
    return isUntouched;
  };
  offerStarter();

  // A phone's own text field suits its keyboard better.
  const editor = matchMedia("(pointer: coarse)").matches ? null : codeMirror.fromTextArea(source, {
    lineNumbers: true,
    matchBrackets: true,
    indentUnit: 4,
    screenReaderLabel: typing.innerText,
    extraKeys: {
      Tab: "indentMore",
      "Shift-Tab": "indentLess",
      Esc: () => /** @type {HTMLElement} */ (document.getElementById("try")).focus(),
    },
  });

  const chosenFiles = () => [...(picker.files || [])];
  const highlight = () => editor && editor.setOption("mode", MODES.get(extensionsOf(languages.selectedOptions[0])[0]));

  // A trial run carries a short hash of the program, by which the page can tell that it has changed since.
  const markOldTrial = () => {
    const files = chosenFiles().map((file) => file.name + file.lastModified).join();
    let hash = 0;
    for (const character of languages.value + (files || source.value))
      hash = (Math.imul(hash, 31) + Number(character.codePointAt(0))) | 0;
    field("tag").value = String(hash);
    const result = trial.querySelector("[data-tag]");
    if (result) result.classList.toggle("outdated", result.getAttribute("data-tag") !== String(hash));
  };

  let saveTimer = 0;
  /** Saves go one after another, so that an earlier draft cannot overtake a later one. */
  let saving = Promise.resolve();
  const send = async () => {
    const draft = unsaved();
    if (!draft) return;
    const body = new URLSearchParams({ ...JSON.parse(draft), token: field("token").value });
    // A request can outlive its tab only if it is small.
    const keepalive = String(body).length < 60000;
    const headers = { "X-Requested-With": "fetch" };
    const response = await fetch(`${location.pathname}/draft`, { method: "POST", body, headers, keepalive }).catch(() => null);
    if (response && response.ok && unsaved() === draft) sessionStorage.removeItem(draftKey);
    if (!response || response.status >= 429) saveIn(RETRY_MS);
  };
  const save = () => {
    clearTimeout(saveTimer);
    saveTimer = 0;
    return (saving = saving.then(send));
  };
  const saveIn = (/** @type {number} */ delay) => (saveTimer = saveTimer || setTimeout(save, delay));

  let isReceiving = false;
  const keepDraft = () => {
    if (isReceiving) return;
    if (editor) editor.save();
    if (chosenFiles().length === 0) typedLanguage = languages.value;
    const draft = JSON.stringify({ source: source.value, language: typedLanguage });
    sessionStorage.setItem(draftKey, draft);
    otherTabs.postMessage(draft);
    saveIn(SAVE_MS);
    markOldTrial();
  };

  const showChoice = () => {
    const names = chosenFiles().map((file) => file.name);
    chosen.hidden = names.length === 0;
    typing.hidden = !chosen.hidden;
    if (names.length > 0) {
      /** @type {HTMLElement} */ (chosen.querySelector("b")).textContent = names.join(", ");
      const fits = (/** @type {HTMLOptionElement} */ option) =>
        extensionsOf(option).some((extension) => names.some((name) => name.toLowerCase().endsWith(extension)));
      const option = [...languages.selectedOptions, ...languages.options].find(fits);
      if (option) option.selected = true;
    } else {
      languages.value = typedLanguage;
      if (editor) editor.refresh();
    }
    highlight();
    markOldTrial();
  };

  // Otherwise a key pressed in a forgotten tab would save its old text over the new.
  otherTabs.onmessage = (event) => {
    isReceiving = true;
    readDraft(event.data);
    if (editor) editor.setValue(source.value);
    isReceiving = false;
    sessionStorage.removeItem(draftKey);
    showChoice();
  };

  if (editor) editor.on("change", keepDraft);
  source.addEventListener("input", keepDraft);
  languages.addEventListener("change", () => {
    if (chosenFiles().length === 0) typedLanguage = languages.value;
    if (offerStarter() && editor) editor.setValue(source.value);
    keepDraft();
  });
  languages.addEventListener("change", highlight);
  picker.addEventListener("change", showChoice);
  chosen.addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest("button")) return;
    picker.value = "";
    showChoice();
  });
  document.addEventListener("sending", (event) => /** @type {CustomEvent} */ (event).detail.push(save()));
  document.addEventListener("visibilitychange", send);
  new MutationObserver(() => {
    markOldTrial();
    trial.scrollIntoView({ block: "nearest" });
  }).observe(trial, { childList: true });
  showChoice();
  save();
}
