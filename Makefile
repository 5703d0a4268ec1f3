PYTHON ?= python3
BIN := .venv/bin

.PHONY: run share test lint

run: .venv/installed
	$(BIN)/smt app

share: .venv/installed
	$(BIN)/smt app --share

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "SMT Lab needs Python 3.11 or newer. Try: make run PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --requirement requirements.txt --editable .
	touch $@
