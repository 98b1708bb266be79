// node compile.js FOLDER COMPILER [LIBRARY]: runs web/site/compiler.py on FOLDER inside Pyodide,
// because only the Python that will load the bytecode can write it. LIBRARY makes that start sooner.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder, compiler, stdLibURL] = process.argv.slice(2);
try {
  // Tracebacks keep their lines but not their columns, which would be a fifth of the download.
  const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/job", folder);
  pyodide.runPython(readFileSync(compiler, "utf8"), { filename: "compiler.py" });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
