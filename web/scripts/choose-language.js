// Runs in the head: reads which page this is, and has its language arrive before the first frame.
// This is ES5, so that a browser too old for the game can still be told so in that language.

var addresses = self.__LANGUAGES; // filled in by the build

/** The first of these tags, such as "fr-CA", that the game has a language for. */
function match(tags) {
  var codes = Object.keys(addresses).concat("en");
  for (var each = 0; each < tags.length; each++) {
    var parts = String(tags[each]).toLowerCase().split(/[-_]/);
    for (; parts.length; parts.pop()) {
      for (var index = 0; index < codes.length; index++) {
        if (codes[index].toLowerCase() === parts.join("-")) return codes[index];
      }
    }
  }
}

function stored() {
  try {
    return localStorage.getItem("fan-solitaire:language");
  } catch (forbidden) {
    return null;
  }
}

function resolve(setting) {
  return match([setting].concat(navigator.languages || [], navigator.language)) || "en";
}

// The offline copy answers for "fr/box-fan/" with the root page and a <base>, so the path must tell.
var html = document.documentElement;
var base = document.querySelector("base");
if (base) base.href = String(base.href); // a whole address holds when the page's own changes

function folders() {
  return base ? location.href.slice(base.href.length).split(/[?#]/)[0].split("/").slice(0, -1) : [];
}

/** This address without its language's folder. */
function plainAddress() {
  var folder = folders()[0];
  return addresses[folder] ? location.href.replace(base.href + folder + "/", base.href) : location.href;
}

var last = folders().pop();
if (last && !addresses[last]) html.setAttribute("data-page-game", last);

var asked = match([(/[?&]lang=([\w-]+)/.exec(location.search) || [])[1]]);
var linked = asked || (addresses[folders()[0]] && folders()[0]);
var code = linked || resolve(stored());
// For web/browser/language.py.
self.languageChoice = {
  code: code,
  isAsked: Boolean(asked),
  isLinked: Boolean(linked),
  resolve: resolve,
  plainAddress: plainAddress
};

if (self.languagePack) {
  // This page was built in its language, and only an English one can be translated.
  if (code !== self.languagePack.code) location.replace(plainAddress());
} else if (addresses[code]) {
  html.style.visibility = "hidden"; // until before-paint.js has translated it
  // Only a script written like this holds the parser. If it is lost, the page stays English.
  document.write('<script charset="utf-8" src="' + addresses[code] + '"><\/script>');
}
