// node bundle.js OUT: bundles and minifies the page's own scripts and styles.
import { build } from "esbuild";
import { target } from "./browsers.js";

const common = { bundle: true, minify: true, target, outdir: process.argv[2], logLevel: "silent" };
const scripts = (...names) => ({ entryPoints: names.map((name) => `scripts/${name}.js`) });

await Promise.all([
  build({ ...common, entryPoints: ["styles/app.css"], external: ["art/*", "fonts/*", "icon.svg"] }),
  build({ ...common, ...scripts("choose-language", "before-paint"), target: "es5" }),
  build({ ...common, ...scripts("interpreter"), format: "esm" }),
  build({
    ...common,
    ...scripts("first-paint", "loader", "service-worker"),
    define: { "process.env.NODE_ENV": '"production"' },
  }),
]);
