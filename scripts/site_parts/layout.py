"""The site's files. All but a few lie in three folders that are named by their contents."""

import base64
import gzip
import hashlib
import json
from collections.abc import Mapping
from string import Template

from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.rules.presets import COLUMN_PRESETS
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.web.page import STATIC, limits_script
from yahtzee_solver.web.requests import answer
from yahtzee_solver.web.worker import learnt_name, pack_weights

from .tools import SOURCES

Files = dict[str, bytes]

_APP = '<script type="module" src="static/app.js"></script>'
_PRELOAD = '<link rel="modulepreload" href="static/{}">'
_VIEW_MAKERS = ("views.py", "budget.py", "forms.py", "places.py")
_MOST_LEARNT_BYTES = 1_500_000
_NOT_IMPORTED = ("app.js", "worker.js", "python.js", "downloads.js")  # by the page


def site_files(runtime: Files, package: bytes, pyodide_info: object, licences: str) -> Files:
    packed = {f"{name}.bin": _packed(content) for name, content in runtime.items()}
    runtime_folder = _folder_name("runtime", packed)
    page = {path.name: path.read_bytes() for path in [*STATIC.iterdir(), *SOURCES.glob("page/*")]}
    page |= {"limits.js": limits_script().encode(), "package.zip.bin": _packed(package)}
    sizes = {f"../{runtime_folder}/{name}": len(content) for name, content in packed.items()}
    sizes["package.zip.bin"] = len(page["package.zip.bin"])
    learnt = _learnt()
    learnt_folder = _folder_name("learnt", learnt)
    listed = {
        name.removesuffix(".bin"): {"path": f"../{learnt_folder}/{name}", "bytes": len(content)}
        for name, content in learnt.items()
    }
    facts = _facts(runtime_folder, sizes, pyodide_info) | {"learnt": listed}
    fixed = {name: (SOURCES / name).read_bytes() for name in ("manifest.webmanifest", "icon.png")}
    fixed["licences.txt"] = licences.encode()
    page |= fixed | {"built.js": _filled_in(page["built.js"], facts)}
    page_folder = _folder_name("page", page)
    index = _index(page.pop("index.html").decode(), page_folder, [*page])

    files = {f"{runtime_folder}/{name}": content for name, content in packed.items()}
    files |= {f"{page_folder}/{name}": content for name, content in page.items()}
    built = {
        "index": index,
        "hashes": {path: _integrity(files[path]) for path in sorted(files)},
        "copies": {name: f"{page_folder}/{name}" for name in fixed},
        "learntFolder": f"{learnt_folder}/",
    }
    return files | {
        **{f"{learnt_folder}/{name}": content for name, content in learnt.items()},
        "index.html": index.encode(),
        "sw.js": _filled_in((SOURCES / "sw.js").read_bytes(), built),
        "solver.js": f'export {{ Solver }} from "./{page_folder}/solver.js";\n'.encode(),
        **fixed,
    }


def _learnt() -> Files:
    """Return the players of the built-in games with columns, as stored or else learnt now."""
    files, source = {}, Engine().columns
    for rules in map(Rules.load, COLUMN_PRESETS):
        content = _packed(bytes(pack_weights(source.learnt(rules).weights)))
        if len(content) > _MOST_LEARNT_BYTES:
            raise SystemExit(f"what was learnt of {rules.name} takes {len(content):,} bytes")
        files[f"{learnt_name(rules)}.bin"] = content
    return files


def _packed(content: bytes) -> bytes:
    """Its name ends in .bin, since some hosts have a browser unpack a .gz."""
    return gzip.compress(content, mtime=0)


def _folder_name(stem: str, files: Mapping[str, bytes]) -> str:
    listing = json.dumps({name: _integrity(files[name]) for name in sorted(files)})
    return f"{stem}-{hashlib.sha256(listing.encode()).hexdigest()[:12]}"


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _filled_in(script: bytes, values: object) -> bytes:
    return script.replace(b"FROM_THE_BUILD", json.dumps(values).encode())


def _facts(
    runtime_folder: str, sizes: Mapping[str, int], pyodide_info: object
) -> dict[str, object]:
    archives = [
        {"name": path.rpartition("/")[2].removesuffix(".bin"), "path": path, "bytes": size}
        for path, size in sizes.items()
    ]
    body = {"rules": "official", "averages": False}  # what the page asks first on a first visit
    with Engine(has_files=False).in_use():
        opening = {"body": body, "view": answer("new", body)}
    # A remembered view outlasts an update, unless the code that makes views has changed.
    makers = b"".join((STATIC.parent / name).read_bytes() for name in _VIEW_MAKERS)
    return {
        "runtime": f"../{runtime_folder}/",
        "archives": archives,
        "pyodideInfo": pyodide_info,
        "opening": opening,
        "viewFormat": _integrity(makers),
    }


def _index(html: str, folder: str, names: list[str]) -> str:
    start = (SOURCES / "start.js").read_text(encoding="utf-8")
    modules = sorted(name for name in names if name.endswith(".js") and name not in _NOT_IMPORTED)
    head = Template((SOURCES / "head.html").read_text(encoding="utf-8")).substitute(
        start=start,
        start_hash=_integrity(start.encode()),
        preloads="\n  ".join(map(_PRELOAD.format, modules)),
    )
    for old, new in {_APP: "", "<title>": f"{head}  <title>", '"static/': f'"{folder}/'}.items():
        assert old in html, old
        html = html.replace(old, new)
    return html
