PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
QUICK_TESTS := tests/corpus

.PHONY: run share test test-oldest lint

run: .venv/installed
	$(BIN)/smt app

share: .venv/installed
	$(BIN)/smt app --share

test: .venv/installed
	$(BIN)/pytest

# The tests that lean most on libraries, with each library at its lower bound. It needs Python 3.11,
# since some of those versions were never built for a later one.
test-oldest: .venv/installed
	$(BIN)/pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct \
	  --requirements pyproject.toml --extra test
	$(OLDEST)/bin/pytest --quiet $(QUICK_TESTS)

lint: .venv/installed
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "SMT Lab needs Python 3.11 or newer. Try: make run PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --requirement requirements.txt
	touch $@
