# `make` gives an optimised build/kustc. Set BUILD to keep several configurations side by side.
VERSION = 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-missing-field-initializers
ALL_CPPFLAGS = -D_GNU_SOURCE -DKUSTC_VERSION='"$(VERSION)"' -Isrc -I$(BUILD)/generated $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -pthread $(WARNINGS) $(CFLAGS)
ALL_LDFLAGS = -pthread $(LDFLAGS)

# Each shared library costs start-up time, so an archive is preferred where one is installed.
archive_or_flag = $(or $(wildcard $(shell $(CC) -print-file-name=lib$(1).a)),-l$(1))
LIBS := $(foreach name,yaml protobuf-c xxhash pcre2-8,$(call archive_or_flag,$(name)))

SOURCES = $(filter-out src/cli/main.c,$(sort $(wildcard src/*/*.c)))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED_OBJECTS)

.PHONY: all clean
.DELETE_ON_ERROR:
all: $(BUILD)/kustc

# schema/rules.mk sets GENERATED_HEADERS and GENERATED_OBJECTS.
-include schema/rules.mk tests/rules.mk packaging/rules.mk

$(BUILD)/kustc: $(BUILD)/src/cli/main.o $(BUILD)/libkustc.a
	$(CC) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libkustc.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*/*.d)
