PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := setup.py $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.[ch]')

.PHONY: demo test test-matches test-trainers lint docs bench guard strength web asan test-avx512 test-arm clean

demo: $(VENV)/built
	$(BIN)/python examples/one_deal.py briscola | $(BIN)/trickcore replay -
	$(BIN)/python examples/one_deal.py tarocchi | $(BIN)/trickcore replay -
	$(BIN)/trickcore simulate briscola --games 1000000
	$(BIN)/trickcore simulate tarocchi --games 1000000

test: $(VENV)/built $(VENV)/has-test
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m 'not matches and not trainers'

test-matches: $(VENV)/built $(VENV)/has-test
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m matches tests/test_players.py

test-trainers: $(VENV)/built $(VENV)/has-trainers
	$(BIN)/python -m pytest -q tests/test_trainers.py

lint: $(VENV)/built $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(shell find src examples benchmarks -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest trickcore --mypy-config-file pyproject.toml --allowlist tests/stubtest-allowlist.txt

docs: $(VENV)/built $(VENV)/has-docs
	$(BIN)/sphinx-build -q -W --keep-going docs docs/_build/html

bench: $(VENV)/built $(VENV)/has-bench
	$(BIN)/python -m pytest -q benchmarks --benchmark-columns=min,median,rounds --benchmark-max-time=1

guard: $(VENV)/built $(VENV)/has-rl
	$(BIN)/python benchmarks/guard.py

strength: $(VENV)/built $(VENV)/has-bench
	$(BIN)/python benchmarks/strength.py

web: $(VENV)/built $(VENV)/has-web
	$(BIN)/python examples/web_table/app.py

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
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m 'not trainers'

# Needs SIMDe's headers, such as Debian's libsimde-dev.
test-avx512: $(VENV)/built $(VENV)/has-test
	$(call build_variant,-O1 -DTRICKCORE_EMULATE_AVX512 -Wno-psabi)
	PYTHONPATH=$(abspath build/$@/package/src) $(BIN)/python -m trickcore simulate briscola --games 99 | grep avx512
	PYTHONPATH=$(abspath build/$@/package/src) $(BIN)/python -m pytest -q -k 'kernel or tier'

test-arm: $(VENV)/built
	VENV=$(VENV) platforms/arm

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
