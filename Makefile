PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
KERNELS := $(wildcard cython_ext/*/*.p[xy][dx] cython_ext/*/*.[ch] cython_ext/*/*.py)
SOURCES := pyproject.toml setup.py $(KERNELS) \
	solver/yahtzee_solver/limits.py solver/yahtzee_solver/rules/lattice.py
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
WINDOWS_TESTS := tests/engine tests/cli tests/players tests/release/test_version_3_files.py \
	tests/evaluation/test_workers.py tests/test_safe_files.py
WINDOWS_CORE := tests/engine/test_solve.py tests/engine/test_files.py tests/engine/test_cache.py \
	tests/cli/test_commands.py tests/evaluation/test_workers.py tests/test_safe_files.py

.PHONY: table site test test-slow test-page test-checked test-wheel test-windows lint bench clean

table: $(VENV)/.built
	$(BIN)/python scripts/build_table.py $(ARGS)

site: $(VENV)/.extra-site
	$(BIN)/python scripts/build_site.py

test: $(VENV)/.extra-test
	$(PYTEST) -m "not slow and not page" $(ARGS)

test-slow: $(VENV)/.extra-test
	$(PYTEST) -m "slow and not page" $(ARGS)

test-page: $(VENV)/.extra-test site
	$(PYTEST) -m page $(ARGS)

test-checked: $(VENV)/.extra-test
	.ci/test-checked $(BIN)/python

test-wheel: $(VENV)/.extra-lint
	.ci/test-wheel $(BIN)/python

test-windows: $(VENV)/.extra-lint
	.ci/test-windows $(BIN)/python $(or $(ARGS),$(WINDOWS_TESTS))

lint: $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint cython_ext/*/*.p[xy][dx]
	$(BIN)/mypy
	$(BIN)/stubtest yahtzee_solver._native --mypy-config-file pyproject.toml
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/.extra-bench site
	$(BIN)/python scripts/benchmark.py $(ARGS)

clean:
	rm -rf $(VENV) build dist solver/*.egg-info solver/yahtzee_solver/_native/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: $(SOURCES) | $(BIN)/python
	rm -f solver/yahtzee_solver/_native/*.so
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# Reads the extra's list itself: `pip install .[extra]` would compile the kernels again.
$(VENV)/.extra-%: $(VENV)/.built
	$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; print(*project["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(BIN)/python -m pip install --quiet --requirement $@.txt
	touch $@
