"use strict";

// The editor on a problem's page. A draft lasts as long as its tab, since the next class uses the same computer.
{
  /**
   * @typedef {object} Editor
   * @property {(name: string, value: unknown) => void} setOption
   * @property {(event: string, listener: () => void) => void} on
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
  const draftKey = `draft ${document.body.dataset.me} ${location.pathname}`;

  const extensionsOf = (/** @type {HTMLOptionElement} */ option) => (option.dataset.extensions || "").split(" ");

  const draft = JSON.parse(sessionStorage.getItem(draftKey) || "{}");
  source.value = draft.source || "";
  if ([...languages.options].some((option) => option.value === draft.language)) languages.value = draft.language;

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

  const keepDraft = () => {
    if (editor) editor.save();
    sessionStorage.setItem(draftKey, JSON.stringify({ source: source.value, language: languages.value }));
  };
  const highlight = () => editor && editor.setOption("mode", MODES.get(extensionsOf(languages.selectedOptions[0])[0]));

  const showChoice = () => {
    const file = picker.files && picker.files[0];
    chosen.hidden = !file;
    typing.hidden = Boolean(file);
    if (!file) return editor && editor.refresh();
    /** @type {HTMLElement} */ (chosen.querySelector("b")).textContent = file.name;
    const fits = (/** @type {HTMLOptionElement} */ option) =>
      extensionsOf(option).some((extension) => file.name.toLowerCase().endsWith(extension));
    const option = [...languages.selectedOptions, ...languages.options].find(fits);
    if (option) option.selected = true;
    highlight();
  };

  if (editor) editor.on("change", keepDraft);
  source.addEventListener("input", keepDraft);
  languages.addEventListener("change", keepDraft);
  languages.addEventListener("change", highlight);
  picker.addEventListener("change", showChoice);
  chosen.addEventListener("click", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest("button")) return;
    picker.value = "";
    showChoice();
  });
  new MutationObserver(() => trial.scrollIntoView({ block: "nearest" })).observe(trial, { childList: true });
  highlight();
  showChoice();
}
