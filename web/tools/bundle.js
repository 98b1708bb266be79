// node bundle.js OUT: bundles and minifies the page's own scripts and styles.
import { build } from "esbuild";

// The oldest browsers that Pyodide runs in. Newer syntax, such as CSS nesting, is lowered for them.
const target = ["chrome112", "firefox112", "safari16.4", "ios16.4"];
const common = { bundle: true, minify: true, target, outdir: process.argv[2], logLevel: "silent" };

await Promise.all([
  build({ ...common, entryPoints: ["styles/app.css"], external: ["art/*", "fonts/*", "icon.svg"] }),
  build({ ...common, entryPoints: ["scripts/interpreter.js"], format: "esm" }),
  build({
    ...common,
    entryPoints: ["scripts/first-paint.js", "scripts/loader.js", "scripts/service-worker.js"],
    define: { "process.env.NODE_ENV": '"production"' },
  }),
]);
