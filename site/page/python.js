// Starting Pyodide from the site's archives, with the package in it.

import { PYODIDE_INFO } from "./built.js";
import { downloadArchives } from "./downloads.js";

const WASM_PAGE_BYTES = 65536;
const TOO_OLD = "This browser cannot run the solver. A current Chrome, Firefox or Safari can.";

export async function startPython(mostHeapBytes, report) {
  const files = await downloadArchives(report("download"));
  report("start")();
  try {
    limitHeap(mostHeapBytes);
    const python = await loadPyodide(files);
    for (const name of ["libraries.zip", "package.zip"]) python.unpackArchive(files[name], "zip");
    return python;
  } catch (error) {
    throw new Error(error instanceof WebAssembly.CompileError ? TOO_OLD : `The solver could not start in this browser: ${error.message}`);
  } finally {
    for (const name in files) delete files[name];
  }
}

// Past the limit, Python gets a MemoryError. Without one, a phone would close the page.
function limitHeap(bytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function growWithinLimit(pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > bytes) throw new RangeError("over the limit");
    return grow.call(this, pages);
  };
}

async function loadPyodide(files) {
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })))));
  // Pyodide wants to fetch its files, which are already here. It must never go to the network.
  globalThis.fetch = async (url) => new Response(url.pathname.endsWith(".zip") ? files["python_stdlib.zip"] : null);
  return new Promise((resolve, reject) => {
    // If this fails, Pyodide only logs it, and then waits for ever.
    WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(files["pyodide.asm.wasm"], imports).catch(reject);
    const lockFileContents = { info: PYODIDE_INFO, packages: {} };
    loader.loadPyodide({ indexURL: location.href, createPyodideModule: runtime.default, lockFileContents }).then(resolve, reject);
  });
}
