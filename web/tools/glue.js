// node glue.js BODY OUT: shakes what is unused out of Pyodide's glue, and makes it a function again.
// web/site/edits/imports.py prepares BODY.
import { build } from "esbuild";
import { target } from "./browsers.js";

const [body, outfile] = process.argv.slice(2);

await build({
  entryPoints: [body],
  outfile,
  format: "esm",
  treeShaking: true,
  // Names stay: Pyodide reads some of them, and a stack trace is no use without them.
  minifySyntax: true,
  minifyWhitespace: true,
  target,
  banner: { js: "export default async function(moduleArg={}){let glueResult;" },
  footer: { js: "return glueResult}" },
  logLevel: "error",
});
