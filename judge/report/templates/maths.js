"use strict";

/** @type {{render: (tex: string, element: Element, options: object) => void}} */
const typesetter = Reflect.get(window, "katex");

for (const formula of document.querySelectorAll(".tex")) {
  const displayMode = formula.classList.contains("display");
  typesetter.render(formula.textContent || "", formula, { displayMode, throwOnError: false, strict: false });
}
