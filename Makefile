# `make demo` and `make test` each set up what they need.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: demo test lint stubs vendor benchmark

demo: .venv/.product
	$(BIN)/python -m gliomaseg.server.demo $(if $(STUDY),"$(STUDY)")

test: lint
	$(BIN)/pytest

lint: .venv/.development node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

stubs: .venv/.development
	$(BIN)/python -m gliomaseg.v1.generate

vendor: node_modules/.package-lock.json
	npm run vendor

benchmark: .venv/.development
	$(BIN)/python -m benchmarks "$(DATA)"

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable ".[server]"
	touch $@

# pyradiomics is only a peer to compare with. It needs a C compiler, and fails a plain install.
.venv/.development: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable ".[dev]" setuptools wheel six
	$(PIP) --no-build-isolation --no-deps pyradiomics==3.0.1
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
