"use strict";

// Keeps a page up to date. The server sends stamps; when one changes, each element whose data-live attribute names
// it is fetched again. The stamp "contest" concerns them all. A "refresh" event on the document fetches them at once.
{
  /** @typedef {{stamps: Record<string, string>, clock: {phase: string, left: number | null}, me: string}} State */

  const PAUSE_MS = 700;
  const POLL_MS = 5000;
  const PAGE_TURN_MS = 12000;
  const SOON_MS = 5 * 60 * 1000;

  /** @param {ParentNode} root @param {string} selector */
  const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  const base = document.body.dataset.base;
  const board = document.getElementById("board");
  /** As the server last sent them, before any script changed them. */
  const served = new Map(all(document, "[data-live]").map((region) => [region.id, region.innerHTML]));
  /** @type {State | null} */
  let state = JSON.parse(document.body.dataset.state || "null");
  let heardAt = performance.now();

  /** @param {string | undefined} username */
  const isStillMe = (username) => {
    document.dispatchEvent(new CustomEvent("signed-in", { detail: username }));
    return !document.body.dataset.me || username === document.body.dataset.me;
  };

  const showClock = () => {
    const timer = document.querySelector("[role=timer]");
    if (!timer || !state || state.clock.left === null) return;
    const left = state.clock.left - (state.clock.phase === "paused" ? 0 : performance.now() - heardAt);
    const seconds = Math.max(0, Math.ceil(left / 1000));
    const twoDigits = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
    timer.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
    timer.classList.toggle("soon", state.clock.phase === "running" && left < SOON_MS);
  };

  /** Whether the reader last opened or closed a <details> that has no id, by its summary. */
  const toggled = new Map();
  addEventListener("click", (event) => {
    const summary = event.target instanceof Element && event.target.closest("details:not([id]) > summary");
    if (summary) toggled.set(summary.textContent, !summary.matches("[open] > *"));
  });

  /**
   * Keeps what the reader has typed, opened and focused.
   * @param {HTMLElement} region @param {string} html
   */
  const replace = (region, html) => {
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    const kept = all(region, "textarea[id], input[id], details[id]");
    region.innerHTML = html;
    for (const before of kept) {
      const now = document.getElementById(before.id);
      if (now instanceof HTMLDetailsElement) now.open = before.hasAttribute("open");
      else now && now.replaceWith(before);
    }
    for (const details of all(region, "details:not([id])")) {
      const summary = all(details, "summary")[0].textContent;
      if (toggled.has(summary)) details.toggleAttribute("open", toggled.get(summary));
    }
    const successor = focused && document.getElementById(focused.id);
    if (successor) successor.focus({ preventScroll: true });
  };

  /** @param {string} html */
  const showRegions = (html) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    if (!isStillMe(page.body.dataset.me)) return;
    for (const region of all(document, "[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh || fresh.innerHTML === served.get(region.id)) continue;
      served.set(region.id, fresh.innerHTML);
      replace(region, fresh.innerHTML);
    }
    showClock();
    document.dispatchEvent(new Event("refreshed"));
  };

  const rows = () => all(document, "tr[data-team]");
  const markOwnRow = () =>
    rows().forEach((row) => row.classList.toggle("mine", row.dataset.team === document.body.dataset.me));

  /** What scrolls around the scoreboard's table. */
  const frame = () => all(document, "#board .scroll")[0];

  // It goes by where the row will come to rest, and not by where it is drawn while it moves.
  const followReveal = () => {
    const row = rows().find((each) => each.querySelector(".latest"));
    if (!row || !board || board.dataset.kind !== "projector") return;
    frame().scrollTo({ top: row.offsetTop - frame().clientHeight / 2, behavior: "smooth" });
  };

  /** @param {string} html */
  const showBoard = (html) => {
    if (!board) return;
    const places = new Map(rows().map((row) => [row.dataset.team, row.offsetTop]));
    const { scrollLeft, scrollTop } = frame();
    board.innerHTML = html;
    frame().scrollTo(scrollLeft, scrollTop);
    markOwnRow();
    followReveal();
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const moves = rows().map((row) => ({ row, by: (places.get(row.dataset.team) || row.offsetTop) - row.offsetTop }));
    for (const { row, by } of moves.filter((move) => move.by !== 0))
      row.animate({ transform: [`translateY(${by}px)`, "none"] }, { duration: 900, easing: "ease-in-out" });
  };

  // A student's own changes are few, and a verdict should show at once.
  const pause = board || document.querySelector("a[href$='/teacher']") ? PAUSE_MS : 0;

  // A button that is replaced while it is held down loses the click, so updates wait until the pointer lets go.
  let released = Promise.resolve();
  addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      const listening = new AbortController();
      /** @param {PointerEvent} event */
      const check = (event) => {
        if (event.buttons !== 0) return;
        listening.abort();
        setTimeout(resolve); // After the click.
      };
      // A menu that opens may swallow the release, which the next move then shows.
      for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointermove"]))
        addEventListener(name, check, { signal: listening.signal });
    });
  });

  /**
   * Returns a function that fetches `address` and shows it: one request at a time, and again if one fails.
   * @param {string} address @param {(html: string) => void} show
   */
  const refresher = (address, show) => {
    let busy = false;
    let wanted = false;
    const load = async () => {
      const response = await fetch(address, { headers: { "X-Refresh": "1" } });
      if (response.redirected) {
        if (!response.url.endsWith("/login") || isStillMe("")) location.assign(response.url);
        return;
      }
      // A page of one's own that has gone may mean that someone else is signed in.
      const isRefused = response.status === 403 || response.status === 404;
      if (isRefused) showRegions(await response.text());
      // An exam closes pages and opens them again.
      if (document.getElementById("failure") ? response.ok : response.status === 403) return location.reload();
      if (isRefused) return;
      if (!response.ok) throw new Error(response.statusText);
      const html = await response.text();
      await released;
      show(html);
    };
    const refresh = () => {
      wanted = busy;
      if (busy) return;
      busy = true;
      const rest = (/** @type {boolean} */ failed) =>
        setTimeout(() => {
          busy = false;
          if (wanted || failed) refresh();
        }, failed ? POLL_MS : pause);
      load().then(() => rest(false), () => rest(true));
    };
    return refresh;
  };
  const refreshRegions = refresher(location.href, showRegions);
  const refreshBoard = refresher(`${base}/${board && board.dataset.kind}/table`, showBoard);

  /** @param {State} next */
  const hear = (next) => {
    if (!isStillMe(next.me)) return;
    const before = state ? state.stamps : {};
    state = next;
    heardAt = performance.now();
    const concerns = (/** @type {string} */ name) =>
      next.stamps[name] !== before[name] && (name === "contest" || document.querySelector(`[data-live~=${name}]`));
    if (Object.keys(next.stamps).some(concerns)) refreshRegions();
    if (board && board.dataset.stamp !== next.stamps.board) {
      board.dataset.stamp = next.stamps.board;
      refreshBoard();
    }
  };

  /** @type {EventSource | null} */
  let stream = null;
  // A browser allows a site six connections, so a hidden tab gives its one up.
  const listen = () => {
    if (stream) stream.close();
    if (document.hidden) return;
    const source = (stream = new EventSource(`${base}/live${board ? `?board=${board.dataset.kind}` : ""}`));
    const showOffline = (/** @type {boolean} */ offline) =>
      all(document, "#offline").forEach((notice) => (notice.hidden = !offline));
    source.onmessage = (event) => {
      showOffline(false);
      hear(JSON.parse(event.data));
    };
    source.onerror = () => {
      setTimeout(() => showOffline(source === stream && source.readyState !== EventSource.OPEN), POLL_MS);
      if (source.readyState !== EventSource.CLOSED) return;
      refreshRegions(); // It leads to the sign-in page if the session has ended.
      setTimeout(listen, POLL_MS);
    };
  };

  const turnPage = () => {
    if (document.querySelector("#reveal, .latest")) return;
    const { scrollTop, clientHeight, scrollHeight } = frame();
    const atEnd = scrollTop + clientHeight >= scrollHeight - 2;
    frame().scrollTo({ top: atEnd ? 0 : scrollTop + clientHeight * 0.75, behavior: "smooth" });
  };

  document.addEventListener("refresh", refreshRegions);
  if (state) {
    listen();
    document.addEventListener("visibilitychange", listen);
    setInterval(showClock, 250);
  }
  markOwnRow();
  followReveal();
  setInterval(() => !document.hidden && document.querySelector("[data-polls]") && refreshRegions(), POLL_MS);
  if (board && board.dataset.kind === "projector") {
    setInterval(turnPage, PAGE_TURN_MS);
    document.addEventListener("keydown", (event) => {
      const reveal = document.getElementById("reveal");
      if (event.key !== " " || !reveal) return;
      event.preventDefault();
      if (!event.repeat) reveal.click();
    });
  }
}
