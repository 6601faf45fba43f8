# `make` gives an optimised build/kustc. docs/contributing.md lists the other targets.
# Set BUILD to keep several configurations side by side.
VERSION = 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# What is installed decides how to build, so the other goals go to a second make, after `deps`.
PACKAGES = gcc libc6-dev libyaml-dev libprotobuf-c-dev protobuf-c-compiler libxxhash-dev \
	libpcre2-dev libcurl4-openssl-dev libcmocka-dev pkg-config python3 git openssl ca-certificates time \
	curl wget
LATER_GOALS = $(filter-out deps,$(MAKECMDGOALS))

.PHONY: deps after-deps $(LATER_GOALS)
deps:
	@packaging/apt-install $(PACKAGES)

after-deps: deps
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(getconf _NPROCESSORS_ONLN)) $(LATER_GOALS)

$(LATER_GOALS): after-deps
	@:

else

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-missing-field-initializers
HARDENING = -fstack-protector-strong

# Fortifying needs the optimiser, hides faults from sanitizers, and must not be asked for twice.
ifneq ($(filter-out -O0,$(filter -O%,$(CFLAGS))),)
ifeq ($(findstring FORTIFY,$(CPPFLAGS) $(CFLAGS))$(findstring -fsanitize,$(CFLAGS)),)
HARDENING += -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
endif
endif

# The system that the binary is for. On macOS every binary is position-independent.
SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
LINKING = -Wl,-dead_strip
else
HARDENING += -fstack-clash-protection
LINKING = -Wl,-z,relro,--as-needed,--gc-sections
OBJCOPY := $(or $(OBJCOPY),$(shell command -v objcopy))

# Relocating every table and binding every symbol at start-up would add a tenth to a small build.
ifeq ($(PIE)$(filter -pie,$(LDFLAGS))$(findstring -fsanitize,$(CFLAGS)),)
CODE_POSITION = -fno-pie
LINKING += -no-pie
else
CODE_POSITION = -fPIE
LINKING += -pie -Wl,-z,now
endif
endif

# A library that pkg-config does not know is looked for in the compiler's own folders.
PKG_CONFIG ?= pkg-config
ask_pkg_config = $(shell for name in $(2); do $(PKG_CONFIG) $(1) $$name; done 2>/dev/null)
LINKED_PACKAGES = yaml-0.1 libprotobuf-c libxxhash libpcre2-8
LIBRARY_HEADERS := $(call ask_pkg_config,--cflags-only-I,$(LINKED_PACKAGES) libcurl)
LIBRARY_FOLDERS := $(call ask_pkg_config,--libs-only-L,$(LINKED_PACKAGES))

# Each shared library costs start-up time, so an archive is preferred where one is installed.
archive_or_flag = $(firstword $(wildcard $(LIBRARY_FOLDERS:-L%=%/lib$(1).a) \
	$(shell $(CC) -print-file-name=lib$(1).a)) -l$(1))
LIBRARIES := $(foreach name,yaml protobuf-c xxhash pcre2-8,$(call archive_or_flag,$(name)))
LIBS = $(LIBRARY_FOLDERS) $(LIBRARIES) -ldl $(LDLIBS)

ALL_CPPFLAGS = -D_GNU_SOURCE -DKUSTC_VERSION='"$(VERSION)"' -Isrc -I$(BUILD)/generated \
	$(patsubst -I%,-isystem %,$(LIBRARY_HEADERS)) $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -pthread -ffunction-sections -fdata-sections $(WARNINGS) $(HARDENING) \
	$(CODE_POSITION) $(CFLAGS)
ALL_LDFLAGS = -pthread $(LINKING) $(LDFLAGS)

SOURCES = $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED_OBJECTS)

.PHONY: all demo clean
.DELETE_ON_ERROR:
all: $(BUILD)/kustc

# schema/rules.mk sets GENERATED_HEADERS and GENERATED_OBJECTS.
-include schema/rules.mk tests/rules.mk packaging/rules.mk packaging/release/rules.mk

# Debuggers and profilers follow the link to kustc.debug. The slim copy starts measurably sooner.
$(BUILD)/kustc: $(BUILD)/kustc.debug
	$(if $(OBJCOPY),$(OBJCOPY) --strip-debug --add-gnu-debuglink=$<,cp) $< $@

$(BUILD)/kustc.debug: $(BUILD)/src/main.o $(BUILD)/libkustc.a
	$(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libkustc.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

demo: $(BUILD)/kustc
	$(BUILD)/kustc build testdata/example/overlays/production

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)

endif
