"""The site's files. All but a few lie in two folders that are named by their contents."""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping
from string import Template

from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.web.page import STATIC, limits_script
from yahtzee_solver.web.requests import answer

from .tools import SOURCES

Files = dict[str, bytes]

_APP = '<script type="module" src="static/app.js"></script>'
_HEAD = Template("""<link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icon.png">
  <link rel="license" href="licences.txt">
  <meta name="theme-color" content="#14573f">
  $preloads""")
_BUILT = Template("""// Written by the build.
const address = (path) => new URL(`../$${path}`, import.meta.url).href;
export const PAGE = new URL(".", import.meta.url).href;
export const RUNTIME = address("$runtime/");
export const ARCHIVES = $archives.map((archive) => ({ ...archive, url: new URL(archive.path, PAGE).href }));
export const PYODIDE_INFO = $info;
export const OPENING = $opening;
""")
_ONLY_IN_WORKERS = ("worker.js", "python.js", "downloads.js")


def site_files(runtime: Files, package: bytes, pyodide_info: object) -> Files:
    packed = {f"{name}.bin": _packed(content) for name, content in runtime.items()}
    runtime_folder = _folder_name("runtime", packed)
    page = {path.name: path.read_bytes() for path in [*STATIC.iterdir(), *SOURCES.glob("page/*")]}
    page |= {"limits.js": limits_script().encode(), "package.zip.bin": _packed(package)}
    sizes = {f"../{runtime_folder}/{name}": len(content) for name, content in packed.items()}
    sizes["package.zip.bin"] = len(page["package.zip.bin"])
    page["built.js"] = _built_script(runtime_folder, sizes, pyodide_info).encode()
    page_folder = _folder_name("page", page)
    index = _index(page.pop("index.html").decode(), page_folder, [*page])

    files = {f"{runtime_folder}/{name}": content for name, content in packed.items()}
    files |= {f"{page_folder}/{name}": content for name, content in page.items()}
    built = {"index": index, "hashes": {path: _integrity(files[path]) for path in sorted(files)}}
    return files | {
        "index.html": index.encode(),
        "sw.js": (SOURCES / "sw.js").read_bytes().replace(b"BUILT", json.dumps(built).encode()),
        "solver.js": f'export {{ Solver }} from "./{page_folder}/solver.js";\n'.encode(),
        **{name: (SOURCES / name).read_bytes() for name in ("manifest.webmanifest", "icon.png")},
    }


def _packed(content: bytes) -> bytes:
    """Its name ends in .bin, since some hosts have a browser unpack a .gz."""
    return gzip.compress(content, mtime=0)


def _folder_name(stem: str, files: Mapping[str, bytes]) -> str:
    listing = json.dumps({name: _integrity(files[name]) for name in sorted(files)})
    return f"{stem}-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _built_script(runtime_folder: str, sizes: Mapping[str, int], pyodide_info: object) -> str:
    archives = [
        {"name": path.rpartition("/")[2].removesuffix(".bin"), "path": path, "bytes": size}
        for path, size in sizes.items()
    ]
    body = {"rules": "official", "averages": False}  # what the page asks first on a first visit
    with Engine(has_files=False).in_use():
        opening = {"body": body, "view": answer("new", body)}
    values = {"archives": archives, "info": pyodide_info, "opening": opening}
    written = {name: json.dumps(value) for name, value in values.items()}
    return _BUILT.substitute(written, runtime=runtime_folder)


def _index(html: str, folder: str, names: list[str]) -> str:
    start = (SOURCES / "start.js").read_text(encoding="utf-8")
    policy = f"default-src 'self'; script-src 'self' 'wasm-unsafe-eval' blob: '{_integrity(start.encode())}'"
    preloads = [
        f'<link rel="modulepreload" href="{folder}/{name}"{" id=app" * (name == "app.js")}>'
        for name in sorted(names)
        if name.endswith(".js") and name not in _ONLY_IN_WORKERS
    ]
    first = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n  <script>{start}</script>'
    for old, new in {
        _APP: _HEAD.substitute(preloads="\n  ".join(preloads)),
        "<title>": f"{first}\n  <title>",
        '"static/': f'"{folder}/',
    }.items():
        assert old in html, old
        html = html.replace(old, new)
    return html
