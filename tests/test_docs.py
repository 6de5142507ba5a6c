"""Runs the examples in the README and docs/, each page from the top in a folder of its own.

A `pycon` block is a doctest. In a `console` block, each `$` line is run and its output compared,
with `...` for anything; it must succeed, unless it shows an error.
A block marked `title="name"` is first saved under that name.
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

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_python(text, names, page):
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False)
    assert result.failed == 0 < result.attempted
    names.update(examples.globs)


def check_console(text):
    assert text.startswith("$ ")
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        result = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
        is_error = expected.startswith("yahtzee: error")
        assert result.returncode == (2 if is_error else 0), f"{line}\n{result.stderr}"
        output = result.stderr if is_error else result.stdout
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"{line}\n{output}"


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


WITH_EXAMPLES = [page for page in PAGES if {"pycon", "console"} & {b[0] for b in blocks(page)}]


def test_only_these_pages_have_nothing_to_run():
    assert {page.name for page in PAGES if page not in WITH_EXAMPLES} == {
        *("CHANGELOG.md", "CONTRIBUTING.md", "performance.md"),
        "web.md",  # tests/web/test_site.py runs its page
    }


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, request):
    if page.name == "columns.md":  # a few games will do for its examples, and save a minute
        request.getfixturevalue("empty_store"), request.getfixturevalue("engine")
        request.getfixturevalue("command")("build", "--rules", "yamb", "--games", 1500)
    for folder in ("data", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.h5"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, title, text in blocks(page):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        if language == "pycon":
            check_python(text, names, page)
        elif language == "console":
            check_console(text)


def test_the_worked_turn_quotes_only_figures_that_its_examples_print():
    text = (ROOT / "docs" / "algorithm.md").read_text("utf-8")
    section = text.partition("## One turn, with numbers")[2].partition("\n## ")[0]
    figure = re.compile(r"\d+\.\d+")
    quoted = set(figure.findall(BLOCK.sub("", section)))
    printed = {found for *_, code in BLOCK.findall(section) for found in figure.findall(code)}
    assert quoted
    assert quoted <= printed


def test_links_lead_somewhere():
    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    ]
    assert links
    for file, anchor in links:
        assert file.exists(), file
        headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE) if anchor else []
        anchors = [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ]
        assert not anchor or anchor in anchors, (file, anchor)


def test_the_paths_that_contributing_names_exist():
    paths = re.findall(r"[\w./]*/[\w.]*", (ROOT / "CONTRIBUTING.md").read_text("utf-8"))
    roots = ROOT, ROOT / "solver" / "yahtzee_solver"
    assert len(paths) > 20
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


def test_every_public_name_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in ys.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
