// node catalogues.js OUT CATALOGUE...: compiles each .po file three ways, by who reads a message.
// fr.mo has them all, for the build; fr.page.mo is for the page's Python, fr.json for its scripts.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { mo, po } from "gettext-parser";

const [out, ...sources] = process.argv.slice(2);

function only(catalogue, isReader) {
  const wanted = ([id, { msgstr, comments }]) =>
    !id ||
    (msgstr.every(Boolean) &&
      !comments?.flag?.includes("fuzzy") &&
      (comments?.reference ?? "").split(/\s+/).some(isReader));
  const contexts = Object.entries(catalogue.translations).map(([context, messages]) => [
    context,
    Object.fromEntries(Object.entries(messages).filter(wanted)),
  ]);
  return { ...catalogue, translations: Object.fromEntries(contexts) };
}

for (const source of sources) {
  const catalogue = po.parse(readFileSync(source));
  const write = (suffix, data) => writeFileSync(join(out, basename(source, ".po") + suffix), data);
  const isPage = (file) => file.endsWith(".py") && !file.startsWith("web/site/");
  const scripts = Object.values(only(catalogue, (file) => file.endsWith(".js")).translations[""]);
  const pairs = scripts.filter(({ msgid }) => msgid).map(({ msgid, msgstr }) => [msgid, msgstr[0]]);
  write(".mo", mo.compile(only(catalogue, () => true)));
  write(".page.mo", mo.compile(only(catalogue, isPage)));
  write(".json", JSON.stringify(Object.fromEntries(pairs)));
}
