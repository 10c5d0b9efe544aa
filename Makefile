PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Without cached bytecode, each of the tests' many processes would compile the program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play demo test test-all test-system lint bench docs book

play: $(VENV)/.installed
	@$(BIN)/smartermind play
	@echo 'To type "smartermind" yourself, first run: . $(BIN)/activate'

demo: $(VENV)/.installed
	@PATH="$(abspath $(BIN)):$$PATH" sh examples/demo.sh

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow'

test-all: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

test-system: $(VENV)/.dev
	tests/system/sandbox $(BIN)/pytest -q -p no:cacheprovider -o addopts=--import-mode=importlib --confcutdir=tests/system tests/system

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m docs.make_commands | diff -u docs/commands.md -
	$(BIN)/python -m docs.make_layout | diff -u docs/layout.sql -

bench: $(VENV)/.dev
	$(BIN)/python -m compileall -q smartermind
	$(BIN)/python -m benchmarks.launch
	$(BIN)/python -m benchmarks.board
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.mail
	$(BIN)/python -m benchmarks.arena
	$(BIN)/python -m benchmarks.leagues
	$(BIN)/python -m benchmarks.strength
	tests/system/sandbox $(BIN)/python -m benchmarks.referee

docs: $(VENV)/.dev
	$(BIN)/python -m docs.make_schemas
	$(BIN)/python -m docs.make_commands > docs/commands.md
	$(BIN)/python -m docs.make_layout > docs/layout.sql
	$(BIN)/python -m docs.make_man
	$(BIN)/python -m docs.make_picture

book: $(VENV)/.installed
	$(BIN)/python -m smartermind.solver.make_book

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.dev: $(VENV)/.installed
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@
