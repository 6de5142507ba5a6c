"""Write the scorepad as plain files, for any static host: `make site`."""

import json
import shutil

from site_parts import archives, kernels, layout, licences, tools
from site_parts.tools import SITE


def main() -> None:
    tools.check_programs()
    node_modules, libraries = tools.node_modules(), tools.libraries()
    pyodide = node_modules / "pyodide"
    runtime, package = archives.build(pyodide, libraries, kernels.build())
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    files = layout.site_files(runtime, package, info, licences.text(node_modules, libraries))

    shutil.rmtree(SITE, ignore_errors=True)
    for name, content in files.items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_bytes(content)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote build/site/: {len(files)} files, {megabytes:.1f} MB. To try it, run")
    print("    python -m http.server --bind 127.0.0.1 --directory build/site")


if __name__ == "__main__":
    main()
