// Runs in the head, and has the player's language arrive before the first frame.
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

var linked = match([(/[?&]lang=([\w-]+)/.exec(location.search) || [])[1]]);
var code = linked || resolve(stored());
// For web/browser/language.py.
self.languageChoice = { code: code, isLinked: Boolean(linked), resolve: resolve };

if (addresses[code]) {
  document.documentElement.style.visibility = "hidden"; // until before-paint.js has translated it
  // Only a script written like this holds the parser. If it is lost, the page stays English.
  document.write('<script charset="utf-8" src="' + addresses[code] + '"><\/script>');
}
