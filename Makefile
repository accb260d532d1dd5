# `make demo` and `make test` work on a fresh Debian machine: they install what is missing.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
JOBS ?= $(shell nproc)

# Containers often set it. Each Python that a test starts would then compile all of its imports.
unexport PYTHONDONTWRITEBYTECODE

DEMO_PACKAGES := avr-libc binutils-avr gcc gcc-avr libc6-dev libelf-dev libsimavr-dev openssl \
	python3-dev python3-venv
TEST_PACKAGES := $(DEMO_PACKAGES) arduino-builder arduino-core-avr cmake ninja-build pkg-config \
	clang-19 clang-format-19 clang-tidy-19 g++ gcc-arm-none-eabi \
	gcc-riscv64-unknown-elf gcc-xtensa-lx106 libclang-rt-19-dev libssl-dev libunicorn-dev lld-19 \
	llvm-19 bsdextrautils git libmbedtls-dev mspdebug openssh-client qemu-system-arm \
	qemu-system-misc valgrind xxd

C_FILES := $(shell find src firmware python tests examples ports \( -name '*.[ch]' -o -name '*.ino' \) \
	-not -path '*/gen/*' -not -path 'tests/compat/release/*' -not -path '*/samples/keys/*')

# Each worker starts on a stretch of its own, so that the two seldom wait for one build.
PYTEST := $(BIN)/pytest -q -n $(JOBS) --dist worksteal

# Runs tests with the lines of their host builds counted, and then judges the counts.
COUNTS := $(CURDIR)/build/coverage
define counted
@rm -rf "$(COUNTS)" && mkdir -p "$(COUNTS)"
GCOV_PREFIX="$(COUNTS)" GCOV_PREFIX_STRIP=99 $(PYTEST) --notice="$(COUNTS)/notice" $(1)
$(BIN)/python scripts/line_coverage.py "$(COUNTS)"
@cat "$(COUNTS)/notice"
endef
COUNTED_TESTS := $(addprefix tests/,$(addsuffix .py, \
	$(addprefix aggregation/test_,elgamal peds) $(addprefix binary/test_,methods tiny_curves) \
	$(addprefix oscore/test_,edhoc_coap messages restarts) \
	$(addprefix edhoc/test_,cbor handshakes refusals) host/test_sanitizers \
	$(addprefix link/test_,ciphers frames storage) $(addprefix pair/test_,exchange strangers weather) \
	$(addprefix provision/test_,credentials revocation stored_rng) $(addprefix rsa/test_,dh rsa) \
	$(addprefix switches/test_,pairs tiny_curves)))

.PHONY: demo test coverage compat sweep prove fuzz lint format generate performance
.PHONY: demo-packages test-packages

demo: $(VENV)/installed
	$(BIN)/motecrypt demo README.md

test: lint
	$(call counted,)

coverage: $(VENV)/tools
	$(call counted,$(COUNTED_TESTS))

compat: $(VENV)/tools
	$(PYTEST) -m 'compat and not sweep'

sweep: $(VENV)/tools
	$(PYTEST) -m sweep $(if $(SHARD),--shard=$(SHARD))

prove: $(VENV)/tools
	$(BIN)/python -m tests.proofs

fuzz: $(VENV)/tools
	$(BIN)/python -m tests.fuzz

lint: $(VENV)/tools
	$(BIN)/python -m codegen --check
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 python
	@clang-format-19 --dry-run --Werror $(C_FILES)
	$(BIN)/python scripts/tidy.py

format: $(VENV)/tools
	$(BIN)/ruff format .
	@clang-format-19 -i $(C_FILES)

generate: $(VENV)/tools
	$(BIN)/python -m codegen

performance: $(VENV)/tools
	$(BIN)/python scripts/performance.py

demo-packages:
	@scripts/install-packages $(DEMO_PACKAGES)

test-packages:
	@scripts/install-packages $(TEST_PACKAGES)

$(BIN)/pip: | demo-packages
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py | $(BIN)/pip demo-packages
	$(BIN)/pip install --quiet --no-compile --editable .
	@touch $@

$(VENV)/tools: requirements-dev.txt | $(VENV)/installed test-packages
	$(BIN)/pip install --quiet --no-compile --requirement $<
	@touch $@
