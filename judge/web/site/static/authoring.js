"use strict";

// The editors of problems and assignments. An element with data-preview shows what that address makes of its form, or
// of the fields that data-from names. A button with data-adds-row copies the row before it.
{
  const PAUSE_MS = 300;
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-guarded]"));

  /** @param {HTMLElement} preview */
  const keepFresh = (preview) => {
    const wanted = preview.dataset.from ? ["token", ...preview.dataset.from.split(" ")] : null;
    let shownFor = "";
    let busy = false;
    let timer = 0;

    /** @param {{html?: string, message?: string}} answer */
    const show = (answer) => {
      // The server has cleaned or escaped all that the teacher typed.
      preview.innerHTML = answer.html === undefined ? '<p class="notice"></p>' : answer.html;
      if (answer.html === undefined) preview.children[0].textContent = answer.message || "";
      document.dispatchEvent(new Event("refreshed"));
    };

    const load = () => {
      const body = new URLSearchParams();
      new FormData(form).forEach((value, name) => {
        if (!wanted || wanted.includes(name.split(".")[0])) body.set(name, String(value));
      });
      if (busy || String(body) === shownFor) return;
      busy = true;
      fetch(preview.dataset.preview || "", { method: "POST", body, headers: { "X-Requested-With": "fetch" } })
        .then((response) => response.json())
        .finally(() => (busy = false))
        .then((answer) => {
          shownFor = String(body);
          show(answer);
          load(); // More may have been typed meanwhile.
        }, () => (shownFor = ""));
    };
    form.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(load, PAUSE_MS);
    });
    load();
  };
  /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-preview]")).forEach(keepFresh);

  /** @param {Element} last */
  const addRow = (last) => {
    const row = /** @type {Element} */ (last.cloneNode(true));
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (row.querySelectorAll("[name]"));
    for (const field of fields) {
      field.name = field.name.replace(/\d+/, (number) => String(Number(number) + 1));
      field.value = "";
    }
    last.after(row);
    /** @type {HTMLElement} */ (row.querySelector("[name]:not([type=hidden])")).focus();
  };

  form.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    if ("addsRow" in button.dataset && button.previousElementSibling) addRow(button.previousElementSibling);
    const filled = button.dataset.fills && form.elements.namedItem(button.dataset.fills);
    if (!(filled instanceof HTMLTextAreaElement)) return;
    filled.value = button.value;
    filled.focus();
    filled.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Enter in a field must not publish what is half typed.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
}
