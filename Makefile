PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
SOURCES := pyproject.toml setup.py $(wildcard cython_ext/*.p?? cython_ext/*.h cython_ext/*/*.py)

.PHONY: table test test-checked test-wheel lint bench clean

table: $(VENV)/.built
	$(BIN)/python scripts/build_table.py $(ARGS)

test: $(VENV)/.extra-test
	$(BIN)/python -m pytest $(ARGS)

test-checked: $(VENV)/.extra-test
	.ci/test-checked $(BIN)/python

test-wheel: $(VENV)/.extra-lint
	.ci/test-wheel $(BIN)/python

lint: $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint cython_ext/*.pyx cython_ext/*.pxd
	$(BIN)/mypy

bench: $(VENV)/.extra-bench
	$(BIN)/python scripts/benchmark.py $(ARGS)

clean:
	rm -rf $(VENV) build dist solver/*.egg-info solver/yahtzee_solver/_native/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# Reads the extra's list itself: `pip install .[extra]` would compile the kernels again.
$(VENV)/.extra-%: $(VENV)/.built
	$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; print(*project["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(BIN)/python -m pip install --quiet --requirement $@.txt
	touch $@
