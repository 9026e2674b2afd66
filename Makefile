# Every target sets up what it needs. The machine needs only Python 3.10+ and make.
PYTHON ?= python3
FRAMEWORK ?= paddle
NPROC ?= 2
BIN := .venv/bin

.PHONY: matrix test test-all exhaustive soak lint catalogue mutation confirm reports

matrix: .venv/installed
	$(BIN)/pytest suites/ --framework=$(FRAMEWORK) --nproc $(NPROC)

# Most tests wait for processes much of the time, so two files run side by side.
# Hundreds of processes import this package, and would each compile it if they may not cache that.
test: .venv/installed
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest tests/ -ra -m 'not exhaustive' -n 2 --dist loadfile --no-loadscope-reorder

# It takes hours, so a part that fails does not keep the others from running.
test-all: .venv/installed
	$(MAKE) --keep-going exhaustive mutation soak confirm test

exhaustive: .venv/installed
	$(BIN)/pytest tests/ -ra -m exhaustive -n 2

soak: .venv/installed
	$(BIN)/python -m benchmarks.soak

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy

catalogue: .venv/installed
	$(BIN)/python -m conformance.reports.catalogue > docs/catalogue.md
	$(BIN)/python docs/reference.py > docs/api.md

mutation: .venv/installed
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m benchmarks.mutation

confirm: .venv/installed
	$(BIN)/python -m tests.confirm

reports: .venv/installed
	$(BIN)/python -m benchmarks.publish

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
