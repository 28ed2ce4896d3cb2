PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := setup.py $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.[ch]')
PACKAGE_FILES := $(shell find src -name '*.py' -o -name '*.model')
PYTEST := $(BIN)/python -m pytest -q
# The others have targets of their own, since they take long or need more than Python.
USUAL := not matches and not mixes and not trainers and not node and not browser

.PHONY: demo test test-matches test-mixes test-trainers test-node test-web lint docs bench bench-wasm guard strength web
.PHONY: wasm site web-static asan test-avx512 test-arm test-windows test-free-threaded lint-workflow clean

demo: $(VENV)/built
	$(BIN)/python examples/one_deal.py briscola | $(BIN)/trickcore replay -
	$(BIN)/python examples/one_deal.py tarocchi | $(BIN)/trickcore replay -
	$(BIN)/trickcore simulate briscola --games 1000000
	$(BIN)/trickcore simulate tarocchi --games 1000000

test: $(VENV)/built $(VENV)/has-test
	$(PYTEST) -n auto --dist worksteal -m '$(USUAL)'

test-matches: $(VENV)/built $(VENV)/has-test
	$(PYTEST) -n auto --dist worksteal -m matches

test-mixes: $(VENV)/built $(VENV)/has-test
	$(PYTEST) -n auto --dist worksteal -m mixes

test-trainers: $(VENV)/built $(VENV)/has-trainers
	$(PYTEST) tests/test_trainers.py

test-node: $(VENV)/has-test build/wasm/built build/node/installed
	$(PYTEST) tests/test_node.py

test-web: $(VENV)/has-test site
	$(PYTEST) -n auto --dist worksteal tests/test_web_page.py

lint: $(VENV)/built $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(shell find src examples benchmarks -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest trickcore --mypy-config-file pyproject.toml --allowlist tests/stubtest-allowlist.txt

lint-workflow: build/actionlint/bin/actionlint
	$< .github/workflows/*.yml

docs: $(VENV)/built $(VENV)/has-docs
	$(BIN)/sphinx-build -q -W --keep-going docs docs/_build/html

bench: $(VENV)/built $(VENV)/has-bench
	$(PYTEST) benchmarks --benchmark-columns=min,median,rounds --benchmark-max-time=1

bench-wasm: build/wasm/built build/node/installed
	$(BIN)/python benchmarks/wasm.py

guard: $(VENV)/built $(VENV)/has-rl
	$(BIN)/python benchmarks/guard.py

strength: $(VENV)/built $(VENV)/has-bench
	$(BIN)/python benchmarks/strength.py

web: $(VENV)/built $(VENV)/has-web
	$(BIN)/python examples/web_table/app.py

wasm: build/wasm/built
	@ls build/wasm/dist/*.whl

site: build/wasm/built build/node/installed
	rm -rf build/site
	$(BIN)/python examples/web_table/make_site.py build/wasm/dist/*.whl build/node/node_modules/pyodide build/site

web-static: site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site

# These two build a copy of the package under build/, with other flags, and test that.
define build_variant
	rm -rf build/$@ && mkdir -p build/$@/package
	cp -R setup.py pyproject.toml MANIFEST.in README.md LICENSE src build/$@/package
	find build/$@ -name '*.so' -delete
	cd build/$@/package && TRICKCORE_CFLAGS="$(1)" $(abspath $(BIN))/python setup.py -q build_ext --inplace
endef

asan: $(VENV)/built $(VENV)/has-test
	$(call build_variant,-O1 -g -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
	PYTHONPATH=$(abspath build/$@/package/src) PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$$(for name in asan ubsan stdc++; do $(CC) -print-file-name=lib$$name.so; done | xargs)" \
	$(PYTEST) -n auto --dist worksteal -m 'not trainers and not node and not browser'

# Needs SIMDe's headers, such as Debian's libsimde-dev.
test-avx512: $(VENV)/built $(VENV)/has-test
	$(call build_variant,-O1 -DTRICKCORE_EMULATE_AVX512 -Wno-psabi)
	PYTHONPATH=$(abspath build/$@/package/src) $(BIN)/python -m trickcore simulate briscola --games 99 | grep avx512
	PYTHONPATH=$(abspath build/$@/package/src) $(PYTEST) -k 'kernel or tier'

test-arm: $(VENV)/built
	VENV=$(VENV) platforms/arm

test-windows: $(VENV)/built
	VENV=$(VENV) platforms/windows

# Importing trickcore turns the GIL back on, with a warning. PYTHON_GIL=0 keeps it off, and then these tests fail.
test-free-threaded:
	micromamba create -q -y -p build/$@ -c conda-forge python=3.14 python-freethreading pip
	build/$@/bin/python -m pip install -q . hypothesis numpy pytest
	PYTHONWARNINGS=ignore::RuntimeWarning build/$@/bin/python -m pytest -q -m 'not slow' tests/test_threads.py tests/test_batch.py

clean:
	rm -rf $(VENV) build dist docs/_build src/*.egg-info
	find src -name '*.so' -delete

$(VENV)/ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q 'setuptools>=77.0.1' 'Cython>=3.1'
	$(BIN)/pip install -q --no-build-isolation -e .
	touch $@

$(VENV)/built: $(VENV)/ready $(SOURCES)
	$(BIN)/python setup.py -q build_ext --inplace
	$(BIN)/python -m compileall -q src
	touch $@

$(VENV)/has-%: $(VENV)/ready
	$(BIN)/pip install -q --no-build-isolation -e '.[$*]'
	touch $@

build/wasm/built: $(VENV)/built $(VENV)/has-wasm platforms/wasm platforms/cross_build.py $(PACKAGE_FILES)
	VENV=$(VENV) platforms/wasm
	touch $@

build/node/installed: platforms/package.json
	mkdir -p build/node && cp $< build/node
	npm install --prefix build/node --no-audit --no-fund --no-package-lock --loglevel error
	touch $@

build/actionlint/bin/actionlint:
	micromamba create -q -y -p build/actionlint -c conda-forge actionlint
