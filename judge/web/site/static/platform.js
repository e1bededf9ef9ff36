"use strict";

// Hands the browser back to the school's platform, once links have been picked or the tool has been registered.
{
  const answer = document.getElementById("return");
  if (answer instanceof HTMLFormElement) answer.submit();
  else (opener || parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}
