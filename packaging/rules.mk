# Installing and packaging. KUSTOMIZE_LINK=1 also installs `kustomize` as a link to kustc.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASH_COMPLETIONS ?= $(DATADIR)/bash-completion/completions
ZSH_COMPLETIONS ?= $(DATADIR)/zsh/site-functions
FISH_COMPLETIONS ?= $(DATADIR)/fish/vendor_completions.d
INSTALL ?= install

SHARE = $(BUILD)/share
INSTALLED = $(BUILD)/kustc $(addprefix $(SHARE)/kustc.,1 bash zsh fish)
DIST_NAME = kustc-$(VERSION)-linux-$(shell uname -m)

.PHONY: install uninstall deb dist

$(SHARE)/kustc.1: $(BUILD)/kustc
	@mkdir -p $(@D)
	$< man >$@

$(SHARE)/kustc.%: $(BUILD)/kustc
	@mkdir -p $(@D)
	$< completion $* >$@

$(SHARE)/NOTICES: packaging/notices
	@mkdir -p $(@D)
	$< >$@

install: $(INSTALLED)
	umask 022 && mkdir -p '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(MANDIR)/man1' \
		'$(DESTDIR)$(BASH_COMPLETIONS)' '$(DESTDIR)$(ZSH_COMPLETIONS)' '$(DESTDIR)$(FISH_COMPLETIONS)'
	$(INSTALL) -m 755 $(BUILD)/kustc '$(DESTDIR)$(BINDIR)/kustc'
	$(INSTALL) -m 644 $(SHARE)/kustc.1 '$(DESTDIR)$(MANDIR)/man1/kustc.1'
	$(INSTALL) -m 644 $(SHARE)/kustc.bash '$(DESTDIR)$(BASH_COMPLETIONS)/kustc'
	$(INSTALL) -m 644 $(SHARE)/kustc.zsh '$(DESTDIR)$(ZSH_COMPLETIONS)/_kustc'
	$(INSTALL) -m 644 $(SHARE)/kustc.fish '$(DESTDIR)$(FISH_COMPLETIONS)/kustc.fish'
ifeq ($(KUSTOMIZE_LINK),1)
	$(link_is_ours) || ln -s kustc '$(DESTDIR)$(BINDIR)/kustomize'
endif

# A real kustomize in the same folder is never replaced or removed.
link_is_ours = [ "$$(readlink '$(DESTDIR)$(BINDIR)/kustomize')" = kustc ]

uninstall:
	if $(link_is_ours); then rm '$(DESTDIR)$(BINDIR)/kustomize'; fi
	rm -f '$(DESTDIR)$(BINDIR)/kustc' '$(DESTDIR)$(MANDIR)/man1/kustc.1' \
		'$(DESTDIR)$(BASH_COMPLETIONS)/kustc' '$(DESTDIR)$(ZSH_COMPLETIONS)/_kustc' \
		'$(DESTDIR)$(FISH_COMPLETIONS)/kustc.fish'

deb: $(SHARE)/NOTICES
	rm -rf $(BUILD)/deb
	$(MAKE) -s install BUILD=$(BUILD)/pie PIE=1 DESTDIR=$(BUILD)/deb PREFIX=/usr INSTALL=install \
		ZSH_COMPLETIONS=/usr/share/zsh/vendor-completions
	install -D -m 644 $(SHARE)/NOTICES $(BUILD)/deb/usr/share/doc/kustc/copyright
	packaging/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

dist: $(INSTALLED) $(SHARE)/NOTICES
	rm -rf $(BUILD)/dist
	$(MAKE) -s install DESTDIR=$(BUILD)/dist PREFIX=/$(DIST_NAME)
	strip $(BUILD)/dist/$(DIST_NAME)/bin/kustc
	cp -r $(SHARE)/NOTICES $(wildcard README.md docs) $(BUILD)/dist/$(DIST_NAME)
	packaging/make-tarball $(BUILD)/dist/$(DIST_NAME) $(BUILD)/$(DIST_NAME).tar.gz
