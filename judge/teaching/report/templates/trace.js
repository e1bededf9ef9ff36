"use strict";

// Steps through a trace. An offline page holds this in a template, so it must not double a brace or a square bracket.
{
  /**
   * @typedef {object} Step
   * @property {string} file
   * @property {number} line
   * @property {string} function
   * @property {number} depth
   * @property {string} printed
   * @property {number} read
   * @property {number} skipped
   * @property {Record<string, string>} variables
   *
   * @typedef {object} Loop
   * @property {string} file
   * @property {number} first
   * @property {number} last
   *
   * @typedef {object} Trace
   * @property {Step[]} steps
   * @property {Loop[]} loops
   * @property {string} input
   * @property {number | null} first_wrong_step
   */
  const MOST_TURNS = 30;

  /** @param {string} tag @param {string} style @param {(Node | string)[]} parts */
  const make = (tag, style, ...parts) => {
    const element = document.createElement(tag);
    element.className = style;
    element.append(...parts);
    return element;
  };

  /** The texts between the commas of a list or a record.
   * @param {string} text */
  const itemsOf = (text) => {
    const items = [""];
    let depth = 0;
    for (const piece of text.match(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^]/g) || []) {
      if (/^[)\]}]$/.test(piece)) --depth;
      if (depth === 1 && piece === ",") items.push("");
      else if (depth > 0) items[items.length - 1] += piece;
      if (/^[({[]$/.test(piece)) ++depth;
    }
    return items.map((item) => item.trim()).filter((item) => item !== "");
  };

  /** @param {string} text */
  const listIn = (text) => (/^(→ )?\[.+\]$/.test(text) ? itemsOf(text) : null);
  /** @param {string} text */
  const fieldsIn = (text) => (/^(→ |\w+)\{\w+: .*\}$/.test(text) ? itemsOf(text) : null);
  /** @param {string} field */
  const valueOf = (field) => field.slice(field.indexOf(": ") + 2);

  /** @param {string} value @param {string | undefined} before */
  const cell = (value, before) =>
    make("td", [value === "?" ? "unset" : "", value !== before && value !== "…" ? "changed" : ""].join(" "), value);

  /** An array is a grid with one row.
   * @param {string[][]} rows @param {string[][]} old @param {boolean} isGrid */
  const grid = (rows, old, isGrid) => {
    const widest = rows.reduce((one, other) => (other.length > one.length ? other : one));
    const heading = make("tr", "", ...(isGrid ? [make("th", "")] : []),
      ...widest.map((item, at) => make("th", "", item === "…" ? "" : String(at))));
    return make("table", "cells", heading, ...rows.map((row, at) =>
      make("tr", "", ...(isGrid ? [make("th", "", row[0] === "…" ? "" : String(at))] : []),
        ...row.map((item, column) => cell(item, (old[at] || [])[column])))));
  };

  /** A record in a box, with those that it links to after it, or beneath it if there are several.
   * @param {string} text @returns {HTMLElement} */
  const nodes = (text) => {
    const fields = fieldsIn(text) || [];
    const links = fields.filter((field) => fieldsIn(valueOf(field)));
    const box = make("div", "node", ...fields.filter((field) => !links.includes(field)).map((field) => make("div", "", field)));
    const isChain = links.length === 1 && !fields.some((field) => /: (NULL|null|None)$/.test(field));
    const linked = links.map((field) => make("div", isChain ? "chain" : "branch",
      make("small", "faint", `${field.slice(0, field.indexOf(":"))} ${isChain ? "→" : "↓"}`), nodes(valueOf(field))));
    return isChain ? make("div", "chain", box, ...linked) : make("div", "branch", box, make("div", "branches", ...linked));
  };

  /** @param {string} value @param {string} before */
  const picture = (value, before) => {
    const items = listIn(value);
    if (!items) return fieldsIn(value) ? nodes(value) : make("code", value === "?" ? "unset" : "", value);
    const old = listIn(before) || [];
    const isGrid = items.every((item) => item === "…" || listIn(item));
    const rowsOf = (/** @type {string[]} */ list) => (isGrid ? list.map((item) => listIn(item) || [item]) : [list]);
    return grid(rowsOf(items), rowsOf(old), isGrid);
  };

  /** The positions of the steps of one call, around `index`, for as long as they are `wanted`.
   * @param {Step[]} steps @param {number} index @param {(step: Step) => boolean} wanted */
  const runAround = (steps, index, wanted) => {
    const own = steps[index];
    const found = [index];
    for (const way of [-1, 1]) {
      for (let at = index + way; steps[at] && !steps[way > 0 ? at : at + 1].skipped; at += way) {
        if (steps[at].depth > own.depth) continue;
        if (steps[at].depth < own.depth || steps[at].function !== own.function || !wanted(steps[at])) break;
        found.push(at);
      }
    }
    return found.sort((one, other) => one - other);
  };

  /** A caller's statement comes after those of its callee, but its name is in the steps before too.
   * @param {Step[]} steps @param {number} index */
  const stackAt = (steps, index) => {
    const names = [steps[index].function];
    for (let at = index, depth = steps[index].depth; at >= 0 && depth > 0; --at) {
      if (steps[at].depth >= depth) continue;
      depth = steps[at].depth;
      names.unshift(steps[at].function);
    }
    return (names.length > 8 ? [...names.slice(0, 3), "…", ...names.slice(-4)] : names).join(" › ");
  };

  /** A row for each turn of the innermost loop, with the variables that it changes.
   * @param {HTMLElement} place @param {Trace} trace @param {number} index */
  const showLoop = (place, { steps, loops }, index) => {
    const holds = (/** @type {Loop} */ loop, /** @type {Step} */ step) =>
      loop.file === step.file && loop.first <= step.line && step.line <= loop.last;
    const loop = loops.filter((each) => holds(each, steps[index])).pop();
    place.hidden = !loop;
    if (!loop) return;
    const run = runAround(steps, index, (step) => holds(loop, step));
    const start = steps[run[0]].line;
    const ends = run.filter((at, position) => position + 1 === run.length || steps[run[position + 1]].line === start);
    // The last test of the condition is no turn.
    if (ends.length > 1 && loop.first < loop.last && steps[ends[ends.length - 1]].line === loop.first && start === loop.first) ends.pop();
    const names = [...new Set(ends.flatMap((at) => Object.keys(steps[at].variables)))].filter((name) =>
      new Set(run.map((at) => steps[at].variables[name])).size > 1);
    const turn = ends.filter((at) => at < index).length;
    const first = Math.max(0, Math.min(turn - MOST_TURNS / 2, ends.length - MOST_TURNS));
    const rows = ends.slice(first, first + MOST_TURNS).map((at, position) => {
      const row = make("tr", first + position === turn ? "now" : "", make("th", "", String(first + position + 1)),
        ...names.map((name) => make("td", "", steps[at].variables[name] || "")));
      row.dataset.step = String(at);
      return row;
    });
    place.getElementsByTagName("b")[0].textContent = String(loop.first);
    const table = place.getElementsByTagName("table")[0];
    table.textContent = "";
    table.append(make("tr", "", make("th", "", "#"), ...names.map((name) => make("th", "", name))), ...rows);
  };

  /** @param {HTMLElement} viewer */
  const start = (viewer) => {
    /** @type {Trace} */
    const trace = JSON.parse(viewer.dataset.trace || "");
    const { steps } = trace;
    const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (viewer.querySelector(`.trace-${name}`));
    const fill = (/** @type {string} */ name, /** @type {(Node | string)[]} */ ...parts) => {
      part(name).textContent = "";
      part(name).append(...parts);
    };
    const slider = viewer.getElementsByTagName("input")[0];
    const input = new TextEncoder().encode(trace.input);
    const text = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);
    slider.max = String(steps.length - 1);

    /** @param {Step} step */
    const showLine = (step) => {
      for (const line of viewer.querySelectorAll(".listing > .now")) line.classList.remove("now");
      for (const file of /** @type {NodeListOf<HTMLElement>} */ (viewer.querySelectorAll("[data-source]"))) {
        file.hidden = file.dataset.source !== step.file;
        const line = file.querySelectorAll(".listing > span")[step.line - 1];
        if (file.hidden || !line) continue;
        line.classList.add("now");
        const code = part("code");
        const top = line.getBoundingClientRect().top - code.getBoundingClientRect().top;
        if (top < 20 || top > code.clientHeight - 40) code.scrollTop += top - code.clientHeight / 2;
      }
    };

    /** @param {number} wanted */
    const show = (wanted) => {
      const index = Math.max(0, Math.min(wanted, steps.length - 1));
      const step = steps[index];
      const earlier = runAround(steps, index, () => true).filter((at) => at < index).pop();
      const before = earlier === undefined ? {} : steps[earlier].variables;
      slider.value = String(index);
      fill("place", `${index + 1} / ${steps.length}`);
      fill("stack", stackAt(steps, index));
      fill("variables", ...Object.entries(step.variables).map(([name, value]) =>
        make("tr", value === before[name] ? "" : "changed", make("th", "", name), make("td", "", picture(value, before[name] || "")))));
      fill("input", make("del", "", text(input.subarray(0, step.read))), text(input.subarray(step.read)));
      fill("output", steps.slice(0, index).map((each) => each.printed).join(""), make("mark", "", step.printed));
      part("output").scrollTop = part("output").scrollHeight;
      part("wrong").hidden = index !== trace.first_wrong_step;
      part("unset").hidden = !viewer.querySelector(".unset");
      part("gap").hidden = !step.skipped;
      part("gap").getElementsByTagName("b")[0].textContent = String(step.skipped);
      if (part("cut")) part("cut").hidden = index + 1 < steps.length;
      showLine(step);
      showLoop(part("loop"), trace, index);
    };

    const showFault = () => show(trace.first_wrong_step || 0);
    slider.addEventListener("input", () => show(Number(slider.value)));
    viewer.addEventListener("click", (event) => {
      const chosen = event.target instanceof Element && event.target.closest("button, [data-step]");
      if (!(chosen instanceof HTMLElement)) return;
      const { move, step } = chosen.dataset;
      if (move) show(Number(slider.value) + Number(move));
      if (step) show(Number(step));
      if ("fault" in chosen.dataset) showFault();
      if ("project" in chosen.dataset) void (document.fullscreenElement ? document.exitFullscreen() : viewer.requestFullscreen());
    });
    viewer.addEventListener("keydown", (event) => {
      /** @type {Record<string, number>} */
      const moves = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };
      if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      show(Number(slider.value) + moves[event.key]);
    });
    showFault();
  };

  const started = new WeakSet();
  const startAll = () => {
    for (const viewer of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".trace"))) {
      if (!started.has(viewer)) start(viewer);
      started.add(viewer);
    }
  };
  document.addEventListener("refreshed", startAll);
  startAll();
}
