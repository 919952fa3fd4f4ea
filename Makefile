# Each target works on a fresh clone, given Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab demo test lint bench

lab: .venv/installed
	$(BIN)/autograder lab

demo: .venv/installed
	$(BIN)/autograder demo

test: .venv/installed-for-tests
	$(BIN)/autograder build --check
	$(BIN)/pytest -n auto --dist loadscope

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-for-tests
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-for-tests: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[test]'
	touch $@ .venv/installed
