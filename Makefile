# Needs only Python 3.11+ and make. Pass Snakemake's arguments as ARGS="--config replicates=paper".
PYTHON ?= python3
BIN := .venv/bin

.PHONY: report pdf test lint benchmark

report: .venv/installed
	$(BIN)/snakemake --cores all $(ARGS)

pdf: .venv/installed
	$(BIN)/snakemake pdf --cores all $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakemake --lint

benchmark: .venv/installed-dev
	$(BIN)/python benchmarks/run.py $(ARGS)

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
