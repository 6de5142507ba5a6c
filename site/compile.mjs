// node compile.mjs PYODIDE FOLDER: replaces each .py under the folder by Pyodide's bytecode for it.

import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/mnt", folder);
python.runPython(`
import py_compile
from pathlib import Path

for source in sorted(Path("/mnt").rglob("*.py")):
    name = source.relative_to("/mnt").as_posix()
    py_compile.compile(
        source, f"{source}c", name, doraise=True, optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
