"use strict";

// Marking by keyboard. Letters are free to be shortcuts while a field for a number has the focus.
{
  /** @param {string} selector */
  const inputs = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
  const points = inputs("#rubric [type=number]");
  const [line, text] = inputs("#comment input:not([type=hidden])");

  /** @param {HTMLInputElement | undefined} field */
  const enter = (field) => {
    if (!field) return;
    field.focus({ preventScroll: true });
    field.select();
  };
  const enterRubric = () => enter(points.find((each) => each.value === "") || points[0]);

  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Escape") return enterRubric();
    if (field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement ||
      (field instanceof HTMLInputElement && field.type !== "number")) return;
    const key = event.key.toLowerCase();
    const later = points.slice(points.findIndex((each) => each === field) + 1);
    const link = [...document.querySelectorAll("a")].find((each) => each.dataset.key === key);
    let next;
    if (key === "c") next = line;
    if (key === "enter" && field === line) next = text;
    if (key === "enter" && later.length < points.length) next = later.find((each) => each.value === "");
    if (!next && !link) return;
    event.preventDefault();
    if (link) link.click();
    else enter(next);
  });

  document.addEventListener("click", (event) => {
    const clicked = event.target instanceof Element && event.target.closest(".listing > span");
    if (!clicked || !line || String(getSelection()) !== "") return;
    const file = /** @type {HTMLElement} */ (clicked.closest("[data-file]"));
    for (const choice of inputs("#comment [name=file]")) choice.value = file.dataset.file || "0";
    line.value = String([...file.querySelectorAll(".listing > span")].indexOf(clicked) + 1);
    enter(text);
  });
  // An answer often tells of a new mark.
  document.addEventListener("click", (event) => {
    const reply = event.target instanceof Element && event.target.closest("#reply button") && document.getElementById("reply");
    const box = reply && reply.querySelector("textarea");
    if (!reply || !box) return;
    const isUnsaved = inputs("#rubric .criterion input").some((each) => each.value !== each.defaultValue);
    box.setCustomValidity(isUnsaved ? reply.dataset.unsaved || "" : "");
  });
  // Saving the rubric loads a page, which an answer that is yet to be sent must outlast.
  const answer = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("answer"));
  const answerKey = () => `answer ${document.body.dataset.me} ${location.pathname} ${inputs("#reply [name=request]")[0].value}`;
  const unsent = answer();
  if (unsent) unsent.value = sessionStorage.getItem(answerKey()) || "";
  document.addEventListener("input", (event) => {
    const box = answer();
    if (box && event.target === box) sessionStorage.setItem(answerKey(), box.value);
  });
  document.addEventListener("sending", () => {
    const box = answer();
    for (const then of inputs("#rubric input[name=then]")) then.value = box && box.value.trim() ? "stay" : "";
  });
  if (line && line.form) line.form.addEventListener("reset", enterRubric);
  enterRubric();
}
