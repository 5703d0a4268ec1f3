PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
OLDEST := .venv/oldest
QUICK_TESTS := tests/corpus/test_forms.py tests/text/test_script.py tests/syntax/test_tables.py \
  tests/model/test_model_file.py tests/neural/test_neural_methods.py tests/evaluation/test_metrics.py \
  tests/ui/test_guard.py tests/ui/test_launch.py tests/ui/test_text_stays_text.py::test_charts \
  tests/model/test_format_2.py tests/browser/test_room.py

.PHONY: run share test test-oldest lint

run: .venv/installed
	$(BIN)/smt app

share: .venv/installed
	$(BIN)/smt app --share

test: .venv/installed
	$(BIN)/pytest

# The tests that lean most on libraries, with each library at its lower bound.
# uv is told of any index that pip uses.
test-oldest: $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	index=$${PIP_INDEX_URL:-$$($(BIN)/pip config get global.index-url 2>/dev/null || true)}; \
	$(BIN)/uv pip install --quiet --python $(OLDEST)/bin/python --resolution lowest-direct \
	  --system-certs $${index:+--default-index "$$index"} --requirements pyproject.toml --extra test
	$(OLDEST)/bin/pytest --quiet $(QUICK_TESTS)

lint: .venv/installed
	$(BIN)/pip install --quiet --editable ".[lint]"
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

$(BIN)/uv: | .venv/installed
	$(BIN)/pip install --quiet "uv>=0.14.1"

.venv/installed: .venv/pyvenv.cfg requirements.txt pyproject.toml
	$(BIN)/pip install --requirement requirements.txt
	touch $@

# Packages that were built for one Python do not work with another, so this starts afresh.
.venv/pyvenv.cfg: .python-version
	@$(PYTHON) -c '' || { echo "SMT Lab needs Python $$(cat $<). Install it, or try: make run PYTHON=ITS_PATH"; exit 1; }
	$(PYTHON) -m venv --clear .venv
