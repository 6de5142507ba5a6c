"""Runs the examples in the README and docs/, each page from the top in a folder of its own.

A `pycon` block is a doctest. In a `console` block, each `$` line is run and its output compared,
with `...` for anything. A block marked `title="name"` is first saved under that name.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import yahtzee_solver as ys
from samples import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_python(text, names, page):
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False).failed == 0
    names.update(examples.globs)


def check_console(text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        result = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
        output = result.stderr if result.returncode else result.stdout
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"{line}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    for folder in ("data", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.h5"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        if language == "pycon":
            check_python(text, names, page)
        elif language == "console":
            check_console(text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_every_public_name_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in ys.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
