# Tests, fuzzing, the benchmark and lint. tests/README.md explains the targets.
PYTHON ?= python3
FUZZ_SECONDS ?= 10
FUZZ_BUILD ?= $(BUILD)/fuzz

UNIT_SOURCES = $(sort $(shell find tests/unit -name '*_test.c' 2>/dev/null))
UNIT_TESTS = $(UNIT_SOURCES:%.c=$(BUILD)/%)
FUZZERS = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/fuzz/*_fuzz.c)))
C_FILES = $(sort $(shell find src schema tests -name '*.[ch]' 2>/dev/null))
PYTHON_FILES = $(sort $(shell find schema tests packaging -name '*.py' 2>/dev/null))
SHELL_FILES = $(sort $(shell grep -rlE '^.!/(usr/)?bin/(env )?(ba)?sh' .ci tests packaging 2>/dev/null))

SANITIZE = -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

# The tests that ask for threads.
THREADED = $(shell grep -lE -e 'pool_new|--jobs|--recursive|--connections' $(UNIT_SOURCES) tests/cli/test_*.py)

# Keeps the words of $(1) that contain a word of $(ONLY).
is_chosen = $(if $(ONLY),$(strip $(foreach part,$(ONLY),$(findstring $(part),$(1)))),yes)
chosen = $(foreach name,$(1),$(if $(call is_chosen,$(name)),$(name)))
run_tests = KUSTC=$(abspath $(BUILD)/kustc) $(PYTHON) tests/run.py $(call chosen,$(1))

.PHONY: test test-unit test-peers test-sanitized test-threads update-cases fuzz fuzzers bench
.PHONY: bench-release lint lint-format lint-tidy lint-scripts

test: $(BUILD)/kustc $(BUILD)/kustc-counting $(call chosen,$(UNIT_TESTS))
	@$(call run_tests,$(sort $(wildcard tests/cli/test_*.py tests/test_*.py)) $(UNIT_TESTS))

test-unit: $(call chosen,$(UNIT_TESTS))
	@$(call run_tests,$(UNIT_TESTS))

test-peers: $(BUILD)/kustc
	@$(call run_tests,$(sort $(wildcard tests/peers/test_*.py)))

test-sanitized:
	@$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE) $(SANITIZED_FLAGS)' test

test-threads:
	@$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g1 -fsanitize=thread' \
		ONLY='$(basename $(THREADED))' test

update-cases:
	$(PYTHON) tests/cases.py --update $(ONLY)

$(BUILD)/tests/unit/%: private ALL_CPPFLAGS += -Itests/unit

$(UNIT_TESTS): %: %.o $(BUILD)/libkustc.a
	$(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) $(TEST_LDFLAGS) -o $@ $^ $(LIBS) -lcmocka

COUNTED_CALLS = malloc calloc realloc yaml_parser_initialize yaml_parser_parse _exit

$(BUILD)/kustc-counting: $(BUILD)/tests/allocations/counter.o $(BUILD)/src/main.o $(BUILD)/libkustc.a
	$(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) $(COUNTED_CALLS:%=-Wl,--wrap=%) -o $@ $^ $(LIBS)

bench-release: $(BUILD)/kustc release
	@KUSTC=$(abspath $<) PYTHONPATH=tests $(PYTHON) -m bench.release \
		$(abspath $(CROSS))/linux-$$(dpkg --print-architecture)/kustc $(FOLDERS)

bench: $(BUILD)/kustc
	@KUSTC=$(abspath $<) PYTHONPATH=tests $(PYTHON) -m bench $(ONLY) \
		$(if $(CHART),--chart $(CHART)) $(if $(FOLDERS),--folders $(FOLDERS))

fuzz:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' fuzzers
	@$(PYTHON) tests/run_fuzzers.py $(FUZZ_SECONDS) $(call chosen,$(FUZZERS:$(BUILD)/%=$(FUZZ_BUILD)/%))

fuzzers: $(call chosen,$(FUZZERS))

$(FUZZERS): %: %.o $(BUILD)/libkustc.a
	$(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

lint: lint-format lint-scripts lint-tidy

lint-format:
	@clang-format --dry-run --Werror $(call chosen,$(C_FILES))

lint-tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(call chosen,$(filter %.c,$(C_FILES))))

# The object stands for the headers that the file includes.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -std=c11 -fno-caret-diagnostics
	@touch $@

lint-scripts:
	$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))
	flake8 --max-line-length 100 $(PYTHON_FILES)
	MYPYPATH=tests mypy --strict --explicit-package-bases --cache-dir $(BUILD)/mypy \
		$(foreach file,$(PYTHON_FILES),$(if $(filter test_%,$(notdir $(file))),,$(file)))
