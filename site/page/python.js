// Starting Pyodide from the site's archives, with the package in it.

import { PYODIDE_INFO } from "./built.js";
import { downloadArchives } from "./downloads.js";

const WASM_PAGE_BYTES = 65536;
// An iPad calls itself a Mac, and a worker cannot ask about touch, so all of Apple's engine counts.
const IS_WEBKIT = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
const TOO_OLD = "This browser cannot run the solver. A current Chrome, Firefox or Safari can.";

export async function startPython(mostHeapBytes, report) {
  const files = await downloadArchives(report("download"));
  report("start")();
  try {
    limitHeap(mostHeapBytes);
    if (IS_WEBKIT) avoidTrampoline();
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

// Python's calls go through a small wasm-gc module, which is reported to crash iOS from 18.3.1 on.
// If that module fails to compile, Pyodide makes them through JavaScript instead.
function avoidTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, given) {
      const module = new Module(...given);
      if (Module.exports(module).some(({ name }) => name === "trampoline_call")) throw new WebAssembly.CompileError();
      return module;
    },
  });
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
