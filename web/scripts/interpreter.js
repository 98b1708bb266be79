// What PyScript takes for pyodide.mjs, in the page and in the worker: Pyodide, started on our
// compiled library.
import { download } from "./downloads.js";

const { files, lock } = self.__RUNTIME; // filled in by the build

export async function loadPyodide(options) {
  // In the page, the loader has begun these already.
  const downloads = self.runtimeDownloads ?? download(files, import.meta.url);
  const { module, library, app, catalogue, stock, glue } = await downloads;
  delete self.runtimeDownloads; // lets the archives' memory go

  // Pyodide has no option for files that are already here, so two globals stand in while it starts.
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  // Given this, Pyodide runs coroutines on side stacks, which we never need. Chromium 156 can crash
  // the tab when it collects garbage while on one.
  delete WebAssembly.Suspending;
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url, init) =>
        String(url).startsWith("about:") ? new Response(library) : fetch(url, init);
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), reject);
      stock
        .loadPyodide({
          ...options,
          indexURL: "about:pyodide/",
          createPyodideModule: glue.default,
          lockFileContents: lock,
          env: { PYTHONPATH: "/app.zip" },
          async fsInit(FS) {
            FS.writeFile("/app.zip", app, { canOwn: true });
            if (catalogue) FS.writeFile("/language.mo", catalogue);
          },
        })
        .then(resolve, reject);
    });
  } catch (error) {
    dispatchEvent(new CustomEvent("python-failed", { detail: error })); // PyScript tells nobody
    throw error;
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
