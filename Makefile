PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint bench bundle app test-kiosk test-windows screenshots texts clean

run: $(VENV)/.run
	$(BIN)/pegbox $(ARGS)

# Tests start Pegbox hundreds of times. Where Python may not write bytecode, each start would compile it.
test: $(VENV)/.test
	$(BIN)/python -m compileall -q host plugins
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check . deploy/windows/pegbox.spec
	$(BIN)/ruff format --check . deploy/windows/pegbox.spec
	$(BIN)/mypy
	MYPYPATH=deploy/panel/pico/stubs $(BIN)/mypy deploy/panel/pico/main.py
	$(BIN)/mypy $(addprefix deploy/windows/,build.py wine.py)
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --follow-imports silent \
		$(addprefix deploy/windows/,build.py console.py contents.py old_wine.py windowed.py)

# Pegbox is measured as users install it. OR-Tools has a venv of its own: its numpy slows pygame's import.
bench: .venv-solver/.solver
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(INSTALL) .
	.venv-bench/bin/python -m tests.benchmarks --solver .venv-solver/bin/python $(ARGS)

bundle: $(VENV)/.run
	$(BIN)/python deploy/bundle.py dist

app: $(VENV)/.run
	$(BIN)/python -m deploy.windows.build dist

# The first test builds the guest's disk, which can take longer than other tests may.
test-kiosk: $(VENV)/.test
	$(BIN)/python -m pytest tests/deploy/guest/check_*.py --exitfirst --verbose -o faulthandler_timeout=3600 $(ARGS)

test-windows: $(VENV)/.test app
	$(BIN)/python -m deploy.windows.wine -m pytest --numprocesses auto --dist worksteal $(ARGS)
	$(BIN)/python -m pytest tests/windows/check_app.py --verbose

screenshots: $(VENV)/.run
	$(BIN)/python docs/screenshots.py

texts: $(VENV)/.run
	$(BIN)/python -m tests.language.shipped $(ARGS)

clean:
	rm -rf .venv .venv-* build dist

$(VENV)/.run: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(INSTALL) --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: $(VENV)/.run
	$(BIN)/python $(INSTALL) --editable '.[$*]'
	touch $@

.venv-solver/.solver: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-solver
	.venv-solver/bin/python $(INSTALL) --editable . ortools
	touch $@
