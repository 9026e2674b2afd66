# Every target sets up what it needs. The machine needs only Python 3.10+ and make.
PYTHON ?= python3
FRAMEWORK ?= paddle
NPROC ?= 2
BIN := .venv/bin

.PHONY: matrix test lint

matrix: .venv/installed
	$(BIN)/pytest suites/ --framework=$(FRAMEWORK) --nproc $(NPROC)

test: .venv/installed
	$(BIN)/pytest tests/ -ra

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
