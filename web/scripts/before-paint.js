// Translates the page, and turns away a browser that is too old for the game.
// This is ES5, so that it runs in one that cannot even parse the other scripts.
import { _, translateMarkup } from "./language.js";

// What the table's styles cannot do without.
var STYLES = "(container-type: size) and (translate: 1px) and (height: 1dvh) and selector(:has(a))";

function isRecent() {
  var hasScripts = self.DecompressionStream && self.HTMLDialogElement && "ariaLabel" in document.documentElement;
  return hasScripts && self.CSS && CSS.supports(STYLES);
}

function turnAway() {
  var failure = document.getElementById("failure");
  document.body.setAttribute("data-state", "failed");
  document.getElementById("failure-reason").textContent = _(
    "This browser is too old for the game. It needs Safari 16.4, Chrome 112 or Firefox 121, or a later one."
  );
  document.getElementById("retry").style.display = "none";
  // Such a browser may make anything of our styles, so the words stand alone, in styles of their own.
  [].forEach.call(document.body.children, function (element) {
    element.style.display = "none";
  });
  failure.removeAttribute("hidden");
  failure.className = "";
  failure.style.cssText = "display:block;margin:1em;padding:1em;background:#fff;color:#000";
  document.body.appendChild(failure);
}

translateMarkup(document);
document.documentElement.style.visibility = "";
self.isTooOld = !isRecent();
document.addEventListener("DOMContentLoaded", function () {
  translateMarkup(document);
  if (self.isTooOld || !self.loaderRuns) turnAway();
});
