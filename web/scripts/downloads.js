// Fetches the runtime's files side by side. Pyodide would fetch them one after another, tell no
// progress, and wait for ever if one failed.

/** `onProgress` gets the share of the bytes that has arrived. */
export async function download(files, base, onProgress = () => {}) {
  const address = (file) => new URL(file.path, base).href;
  const counted = [files.wasm, files.library, files.app];
  const weight = (file) => file.gzipped ?? file.size;
  const total = counted.reduce((sum, file) => sum + weight(file), 0);
  const left = new Map(counted.map((file) => [file, file.size]));

  async function count(file, body) {
    const reader = body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      left.set(file, Math.max(0, left.get(file) - chunk.value.length));
      const missing = counted.reduce((sum, f) => sum + (weight(f) * left.get(f)) / f.size, 0);
      onProgress(1 - missing / total);
    }
  }

  async function get(file) {
    const response = await fetch(address(file), { priority: "low" });
    if (!response.ok) throw new Error(`${file.path} answered ${response.status}`);
    // The other reader reports a failure.
    if (left.has(file)) count(file, response.clone().body).catch(() => {});
    return response;
  }

  const { compileStreaming } = WebAssembly;
  const [module, library, app, catalogue, stock, glue] = await Promise.all([
    get(files.wasm).then(compileStreaming),
    get(files.library).then(gunzip),
    get(files.app).then(gunzip),
    files.catalogue && get(files.catalogue).then(gunzip),
    import(address(files.loader)),
    import(address(files.glue)),
  ]);
  return { module, library, app, catalogue, stock, glue };
}

// The archives are gzipped by the build, since hosts do not compress what they take for a zip.
async function gunzip(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes[0] !== 0x1f) return bytes; // some hosts declare a .gz file's encoding, which undoes it
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
