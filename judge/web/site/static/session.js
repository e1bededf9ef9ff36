"use strict";

// Takes a person's pages off the screen once they are no longer the one who is signed in, since the next student
// uses the same browser. A "signed-in" event on the document says who is, with "" for nobody.
{
  const me = document.body.dataset.me;
  const otherTabs = new BroadcastChannel("signed-in");

  /** @param {string} username */
  const leaveUnlessMe = (username) => {
    // Two courses may spell one username in different letter cases.
    if (!me || username.toLowerCase() === me.toLowerCase()) return;
    const board = document.getElementById("board");
    document.body.replaceChildren();
    sessionStorage.clear();
    if (board) location.reload();
    else location.replace("/login");
  };

  otherTabs.onmessage = (event) => leaveUnlessMe(event.data);
  document.addEventListener("signed-in", (event) => {
    const username = /** @type {CustomEvent<string>} */ (event).detail;
    if (username !== me) otherTabs.postMessage(username);
    leaveUnlessMe(username);
  });
  // The Back button may bring a page out of memory, without asking the server.
  addEventListener("pageshow", (event) => {
    if (!event.persisted || !me) return;
    document.body.replaceChildren();
    location.reload();
  });
  // Signing in leads to the page that was last asked for, which at a shared computer may be someone else's.
  if (document.getElementById("failure") && document.referrer.endsWith("/login")) location.replace("/");
  // On Back a browser fills a page's fields as it last saw them, whoever was signed in then, unless their form says not to.
  const forbidRefilling = () => [...document.forms].forEach((form) => form.setAttribute("autocomplete", "off"));
  document.addEventListener("refreshed", forbidRefilling);
  if (me) {
    forbidRefilling();
    otherTabs.postMessage(me);
  }
}
