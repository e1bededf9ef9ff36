"use strict";

// The editor on a problem's page. drafts.js gives it its text, and keeps what is typed.
{
  /**
   * @typedef {object} Editor
   * @property {(name: string, value: unknown) => void} setOption
   * @property {(event: string, listener: () => void) => void} on
   * @property {(text: string) => void} setValue
   * @property {() => string} getValue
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
  const gutter = /** @type {HTMLElement} */ (document.getElementById("gutter"));

  const extensionsOf = (/** @type {HTMLOptionElement} */ option) => (option ? option.dataset.extensions || "" : "").split(" ");

  /** The language of what is typed, which the menu does not show while a file is chosen. */
  let typedLanguage = languages.value;

  /** Shows the language's starter code, unless that would replace something that was typed. */
  const offerStarter = () => {
    const options = [...languages.options];
    const isUntouched = !source.value.trim() || options.some((option) => option.dataset.starter === source.value);
    const option = options.find((each) => each.value === typedLanguage);
    if (isUntouched && option) source.value = option.dataset.starter || "";
    return isUntouched;
  };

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

  gutter.hidden = editor !== null;
  const numberLines = () => {
    if (editor) return;
    gutter.textContent = source.value.split("\n").map((_, index) => index + 1).join("\n");
    gutter.scrollTop = source.scrollTop;
  };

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

  let isReceiving = false;
  const keepDraft = () => {
    if (isReceiving) return;
    if (editor) editor.save();
    if (chosenFiles().length === 0) typedLanguage = languages.value;
    form.dispatchEvent(new CustomEvent("edited", { detail: { source: source.value, language: typedLanguage } }));
    numberLines();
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

  form.addEventListener("show-draft", (event) => {
    const draft = /** @type {CustomEvent} */ (event).detail;
    if (source.value !== draft.source) source.value = draft.source;
    if ([...languages.options].some((option) => option.value === draft.language)) typedLanguage = draft.language;
    offerStarter();
    isReceiving = true;
    if (editor && editor.getValue() !== source.value) editor.setValue(source.value);
    isReceiving = false;
    showChoice();
    numberLines();
  });

  if (editor) editor.on("change", keepDraft);
  source.addEventListener("input", keepDraft);
  source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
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
  new MutationObserver(() => {
    markOldTrial();
    trial.scrollIntoView({ block: "nearest" });
  }).observe(trial, { childList: true });
}
