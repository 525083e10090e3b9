PYTHON ?= python$(shell cat .python-version)
# Stages run whichever `python` comes first.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
# Tests and experiments start hundreds of Pythons, each of which would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test setup lint paper results weights benchmark

run: setup  # the pipeline on the fictional sample, its metrics, and one ranking
	$(BIN)/dvc repro
	$(BIN)/dvc metrics show metrics/*/quality.json
	$(BIN)/insightrank rank data/raw/sec/alderquist-instruments/10-K_2023-12-31.htm

test: setup
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --num-workers 2
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

# These need real documents: CORPORA is a folder that holds sec/, games/ and reports/ (see docs/reference/results.md).
# GAMES, if set, is another folder of games.
paper results weights: setup
	$(BIN)/python -m pip install --quiet --editable ".[benchmarks]"
	$(BIN)/python -m experiments.$@ "$(CORPORA)" $(if $(GAMES),--games "$(GAMES)")

benchmark: setup  # PEERS, if set, is a Python that has edgartools
	$(BIN)/python -m benchmarks.interfaces "$(CORPORA)" $(if $(PEERS),--peers "$(PEERS)")
	$(BIN)/python -m benchmarks.scaling "$(CORPORA)/sec" $(if $(PEERS),--peers "$(PEERS)")
