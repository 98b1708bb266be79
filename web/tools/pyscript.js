// node pyscript.js EDITED OUT: bundles PyScript as one file. EDITED is JSON, which gives the text
// that web/site/edits made of some of its sources.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { target } from "./browsers.js";

const [list, outfile] = process.argv.slice(2);
const edited = JSON.parse(readFileSync(list, "utf8"));
const unused = new Set(Object.keys(edited));

const edits = {
  name: "edits",
  setup(bundler) {
    // All that PyScript loads on demand belongs to features that are left out.
    bundler.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path, external: true } : undefined,
    );
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      const name = path.replaceAll("\\", "/").split("node_modules/").at(-1);
      unused.delete(name);
      return name in edited ? { contents: edited[name] } : undefined;
    });
  },
};

await build({
  stdin: { contents: 'import "./node_modules/@pyscript/core/src/core.js";', resolveDir: "." },
  outfile,
  bundle: true,
  minify: true,
  format: "esm",
  target,
  plugins: [edits],
  logLevel: "error",
});
if (unused.size) throw new Error(`PyScript has changed: it never loads ${[...unused].join(", ")}`);
