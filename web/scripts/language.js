// The chosen language's words for the markup and the scripts. ES5, like choose-language.js.

export function _(message) {
  return (self.languagePack && self.languagePack.scripts[message]) || message;
}

/** Translates as much as has been parsed. web/site/languages/packs.py makes the changes. */
export function translateMarkup(root) {
  if (!self.languagePack) return;
  document.documentElement.lang = self.languagePack.code;
  [].forEach.call(root.querySelectorAll("[data-words]"), function (element) {
    change(element, self.languagePack.markup[element.getAttribute("data-words")] || {});
    element.removeAttribute("data-words");
  });
  [].forEach.call(root.querySelectorAll("template"), function (template) {
    translateMarkup(template.content || template);
  });
}

function change(element, changes) {
  for (var name in changes.attributes) element.setAttribute(name, changes.attributes[name]);
  if (changes.inside) element.innerHTML = changes.inside;
  if (changes.strings) {
    element.text = JSON.stringify(JSON.parse(element.text), function (key, value) {
      return (typeof value === "string" && changes.strings[value]) || value;
    });
  }
}
