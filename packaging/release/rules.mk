# `make release`, which docs/releases.md describes. The compiler, the libraries' sources and a build
# folder for each platform are kept in CROSS.
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
CROSS = $(BUILD)/cross
RELEASE = $(BUILD)/release
ZIG_VERSION = 0.15.2

TARGET_linux-amd64 = x86_64-linux-musl
TARGET_linux-arm64 = aarch64-linux-musl
TARGET_darwin-amd64 = x86_64-macos.13.0
TARGET_darwin-arm64 = aarch64-macos.13.0

# static.ld picks these out by their folder, which it cannot see inside libkustc.a.
LATE_OBJECTS = $(patsubst %.c,$(@D)/%.o,$(filter-out %/validation.c,$(wildcard src/kube/validation/*.c)))

RELEASE_CFLAGS = -O2 -g0 -fomit-frame-pointer
SETTINGS_linux = SYSTEM=Linux PIE=1 CPPFLAGS=-DSTATIC_MUSL CFLAGS='$(RELEASE_CFLAGS)' \
	LDFLAGS='-s -static -Wl,--entry=static_start -T packaging/release/static.ld $(LATE_OBJECTS)' \
	LDLIBS='-lcurl -lssl -lcrypto -lz'
SETTINGS_darwin = SYSTEM=Darwin CPPFLAGS= CFLAGS='$(RELEASE_CFLAGS)' LDFLAGS=-s LDLIBS=

ZIG = $(CROSS)/zig-$(ZIG_VERSION)
WITH_ZIG = PATH="$(abspath $(ZIG))/bin:$$PATH" ZIG_GLOBAL_CACHE_DIR=$(abspath $(CROSS))/zig-cache \
	ZIG_LOCAL_CACHE_DIR=$(abspath $(CROSS))/zig-cache
ARCHIVES = $(PLATFORMS:%=$(RELEASE)/kustc-$(VERSION)-%.tar.gz)
TREE = $(CROSS)/$*/kustc-$(VERSION)-$*

.PHONY: release always

release: $(ARCHIVES)
	cd $(RELEASE) && sha256sum $(notdir $^) >SHA256SUMS
	cp packaging/install.sh $(RELEASE)
	packaging/release/write-formula $(VERSION) $(RELEASE)

# micromamba leaves a package's licence in its cache.
$(ZIG)/LICENSE:
	micromamba create -q -y -p $(abspath $(ZIG)) -c conda-forge zig=$(ZIG_VERSION)
	package=$$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' $(ZIG)/conda-meta/zig_impl*) && \
		cp "$$package/info/licenses/zig-source/LICENSE" $@

# A checkout gives files new dates, so their text decides whether the libraries are built again.
RECIPE = $(addprefix packaging/release/,sources.txt fetch-sources build-libraries curl_config.h)

$(CROSS)/recipe: always
	@mkdir -p $(@D)
	@{ echo $(ZIG_VERSION); cat $(RECIPE); } >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(CROSS)/sources/done: $(CROSS)/recipe
	packaging/release/fetch-sources $(@D)
	touch $@

$(PLATFORMS:%=$(CROSS)/%/libraries/done): $(CROSS)/%/libraries/done: $(CROSS)/sources/done \
		| $(ZIG)/LICENSE
	rm -rf $(CROSS)/$*
	+$(WITH_ZIG) packaging/release/build-libraries $(CROSS)/sources $(TARGET_$*) $(@D)
	touch $@

$(PLATFORMS:%=$(CROSS)/%/kustc): $(CROSS)/%/kustc: $(CROSS)/%/libraries/done $(EMBED) always
	$(WITH_ZIG) $(MAKE) BUILD=$(@D) CC='zig cc -target $(TARGET_$*)' AR='zig ar' OBJCOPY= \
		EMBED=$(EMBED) LIBRARY_HEADERS=-I$(<D)/include LIBRARY_FOLDERS=-L$(<D)/lib \
		$(SETTINGS_$(firstword $(subst -, ,$*))) $@

# The manual page and the completions are those that this machine's kustc prints.
$(ARCHIVES): $(RELEASE)/kustc-$(VERSION)-%.tar.gz: $(CROSS)/%/kustc $(INSTALLED) always
	rm -rf $(TREE)
	$(MAKE) -s install DESTDIR= PREFIX=$(TREE) KUSTOMIZE_LINK=
	cp $< $(TREE)/bin/kustc
	cp -r README.md docs $(TREE)
	packaging/notices $* $(CROSS)/sources $(ZIG) >$(TREE)/NOTICES
	mkdir -p $(@D)
	packaging/make-tarball $(TREE) $@
