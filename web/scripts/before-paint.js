// Translates the page, has its title and help follow the game, and turns away a browser that is
// too old. This is ES5, so that it runs in one that cannot even parse the other scripts.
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

function followGame() {
  var about = '[data-about="' + document.body.getAttribute("data-game") + '"]';
  var name = document.querySelector("#game " + about);
  [].forEach.call(document.querySelectorAll("#help [data-about]"), function (rules) {
    if (rules.matches(about)) rules.setAttribute("aria-current", "true");
    else rules.removeAttribute("aria-current");
  });
  if (name && document.documentElement.hasAttribute("data-page-game")) {
    document.title = name.getAttribute("data-title");
    document.querySelector("h1").textContent = name.textContent;
  }
}

translateMarkup(document);
document.documentElement.style.visibility = "";
self.isTooOld = !isRecent();
document.addEventListener("DOMContentLoaded", function () {
  translateMarkup(document);
  if (self.isTooOld || !self.loaderRuns) return turnAway();
  document.querySelectorAll("template[data-later]").forEach(function (otherGame) {
    otherGame.replaceWith(otherGame.content);
  });
  followGame();
  new MutationObserver(followGame).observe(document.body, { attributeFilter: ["data-game"] });
});
