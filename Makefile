# Each target sets up what it needs.
PYTHON ?= python3
BIN := .venv/bin
OHIF ?= 3.13.2
OLDEST := .venv/oldest
INSTALL := install --quiet --constraint constraints.txt
# Two at a time, each with one thread of torch: its idle threads spin, and would starve the other.
PYTEST := OMP_NUM_THREADS=1 PYTEST_ADDOPTS="--numprocesses 2 --dist loadfile --no-loadscope-reorder"
QUICK := --quiet -m "not slow"
# Only a peer to compare with. It needs a C compiler, and must be built for the numpy beside it.
PYRADIOMICS := --no-build-isolation --no-deps --no-cache-dir --force-reinstall pyradiomics==3.0.1

.PHONY: bytecode ohif demo check test test-wheel lint stubs vendor benchmark

demo: .venv/.product
	$(BIN)/python -m gliomaseg.server.demo $(if $(STUDY),"$(STUDY)")

check: lint bytecode
	$(PYTEST) $(BIN)/pytest $(QUICK)

test: lint ohif bytecode
	$(PYTEST) $(BIN)/pytest

# The built wheel, with the lowest declared version of each dependency but torch, which is pinned.
# Its environment starts as links to the development one, so only what differs is installed.
test-wheel: demo .venv/.development
	rm -rf dist $(OLDEST)
	$(PYTHON) -m venv --without-pip $(OLDEST)
	cp -Rl .venv/lib $(OLDEST)/
	cp $(BIN)/protoc-gen-* $(OLDEST)/bin/
	$(OLDEST)/bin/python -m pip uninstall --quiet --yes gliomaseg
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .
	test $$(cat dist/*.whl | wc -c) -lt 30000000
	grep -oE '[A-Za-z0-9-]+>=[0-9.]+' pyproject.toml | grep -v ^torch | sed 's/>=/==/' >$(OLDEST)/lowest.txt
	$(OLDEST)/bin/python -m pip $(INSTALL) --constraint $(OLDEST)/lowest.txt "$$(ls dist/*.whl)[dev]" setuptools wheel six
	$(OLDEST)/bin/python -m pip $(INSTALL) $(PYRADIOMICS)
	$(OLDEST)/bin/gliomaseg segment demo/synthetic-study -o $(OLDEST)/result --html --features
	$(PYTEST) $(OLDEST)/bin/python -m pytest $(QUICK)

lint: .venv/.development node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# Where PYTHONDONTWRITEBYTECODE is set, each of the tests' many processes would compile it again.
bytecode: .venv/.development
	$(BIN)/python -m compileall -q proto core server client training tests

# A peer of the tests. Each release that has been fetched is tested.
ohif: .venv/ohif/$(OHIF)

.venv/ohif/%:
	mkdir -p $@.partial
	tar -xzf .venv/$$(npm pack --silent --pack-destination .venv @ohif/app@$*) -C $@.partial --strip-components 2 package/dist
	mv $@.partial $@

stubs: .venv/.development
	$(BIN)/python -m gliomaseg.v1.generate

vendor: node_modules/.package-lock.json
	npm run vendor

benchmark: bytecode
	$(BIN)/python -m benchmarks "$(DATA)"

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip $(INSTALL) --editable ".[server]"
	touch $@

.venv/.development: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip $(INSTALL) --editable ".[dev]" setuptools wheel six
	$(BIN)/pip $(INSTALL) $(PYRADIOMICS)
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
