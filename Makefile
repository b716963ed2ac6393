# `make run ARGS=~/Photos` passes arguments to the program, and `make bench ARGS=--help` to the
# benchmark.
ARGS ?=

# The distribution's own, since that is the one that sees its python3-* packages.
PYTHON ?= /usr/bin/python3
LINTERS := .build/linters
PYTHON_SOURCES := bench Tests/Console Tests/Desktop

PREFIX ?= /usr/local
DESTDIR ?=
ROOT = $(DESTDIR)$(PREFIX)
# A build that carries the Swift runtime inside it.
STANDALONE := .build/standalone/release
METAINFO := local.fluidview.fluidview.metainfo.xml

# Checks the versions of Swift and the libraries, then installs what this and any further lists name.
PREPARE := scripts/install-packages --check packages/build.txt

export PKG_CONFIG_PATH := $(CURDIR)/packages/pkgconfig$(if $(PKG_CONFIG_PATH),:$(PKG_CONFIG_PATH))

# The release whose public API must keep working.
RELEASED := 2eda61d

.PHONY: build run test lint api sanitize fuzz console bench docs standalone install uninstall deb icon clean

build:
	@$(PREPARE)
	swift build -c release

run: build
	@scripts/run $(ARGS)

test:
	@$(PREPARE) packages/test.txt
	swift build --build-tests
	scripts/run-tests
	scripts/check-libraries

lint: $(LINTERS)/installed
	@$(PREPARE) packages/lint.txt
	swift format lint --strict --recursive Package.swift Sources Tests
	swift build --scratch-path .build/strict -Xswiftc -warnings-as-errors -Xcc -Werror
	shellcheck .ci/run Tests/Console/init $$(grep -l '^#!/bin/sh' scripts/* data/debian/*)
	$(LINTERS)/bin/ruff format --no-cache --config bench/pyproject.toml --check $(PYTHON_SOURCES)
	$(LINTERS)/bin/ruff check --no-cache --config bench/pyproject.toml $(PYTHON_SOURCES)
	$(LINTERS)/bin/mypy --cache-dir $(LINTERS)/cache --config-file bench/pyproject.toml $(PYTHON_SOURCES)

api:
	@$(PREPARE)
	swift package diagnose-api-breaking-changes $(RELEASED) --products Animation --products Layout

$(LINTERS)/installed: bench/linters.txt
	@$(PREPARE) packages/lint.txt
	$(PYTHON) -m venv --clear --system-site-packages $(LINTERS)
	$(LINTERS)/bin/pip install --quiet --requirement $<
	touch $@

# Leaks go unchecked, since Xlib, SDL and Foundation each leave some at exit. The pure modules
# have no pointer and no thread. The thread sanitizer neither rests nor starts under a limit on
# files' size.
PURE_SUITES := ^(Animation|Layout|Gallery)Tests
sanitize:
	@$(PREPARE) packages/test.txt
	ASAN_OPTIONS=detect_leaks=0:suppressions=$(CURDIR)/Tests/address-suppressions.txt \
	  swift test --scratch-path .build/address --sanitize address --disable-xctest \
	  --skip '$(PURE_SUITES)'
	swift test --scratch-path .build/thread --sanitize thread --disable-xctest \
	  --skip '$(PURE_SUITES)|aFullDiskStopsIndexing|withNoDisplay'

# `make fuzz FUZZ='600 pictures'` gives the seconds, and picks targets.
FUZZ ?= 180
fuzz:
	@$(PREPARE) packages/test.txt
	scripts/fuzz $(FUZZ)

# The kiosk on an emulated PC. `make console ARGS=touch` picks checks.
console: build
	scripts/check-console $(ARGS)

# A program named with --program is raced as it is, with no build.
bench: $(if $(findstring --program,$(ARGS)),,build)
	@scripts/install-packages packages/bench.txt
	@$(PYTHON) -B -m bench $(ARGS)

# The README's pictures.
docs: build
	@scripts/install-packages packages/test.txt
	scripts/make-pictures

standalone: $(STANDALONE)/fluidview

# A rule for the file, so that `sudo make install` after `make standalone` needs no Swift.
$(STANDALONE)/fluidview: Package.swift $(shell find Sources)
	@$(PREPARE)
	swift build -c release --scratch-path .build/standalone --static-swift-stdlib \
	  -Xswiftc -no-toolchain-stdlib-rpath --disable-local-rpath
	touch $@

generate = $(STANDALONE)/fluidview --generate $(1) | install -Dm644 /dev/stdin "$(ROOT)/share/$(2)"

install: standalone
	install -Ds $(STANDALONE)/fluidview "$(ROOT)/bin/fluidview"
	install -Ds -t "$(ROOT)/libexec/fluidview" $(STANDALONE)/fluidview-decoder \
	  $(STANDALONE)/fluidview-jpeg $(STANDALONE)/fluidview-player
	install -Dm644 -t "$(ROOT)/share/applications" data/fluidview.desktop
	install -Dm644 -t "$(ROOT)/share/icons/hicolor/scalable/apps" data/fluidview.svg
	install -Dm644 -t "$(ROOT)/share/metainfo" data/$(METAINFO)
	install -Dm644 -t "$(ROOT)/lib/systemd/system" data/fluidview-kiosk@.service
	install -Dm644 -t "$(ROOT)/share/doc/fluidview" LICENSE SECURITY.md data/debian/copyright
	install -Dm644 -t "$(ROOT)/share/doc/fluidview/docs" docs/*.md
	$(call generate,man,man/man1/fluidview.1)
	$(call generate,bash,bash-completion/completions/fluidview)
	$(call generate,zsh,zsh/site-functions/_fluidview)
	@$(refresh_desktop)

uninstall:
	rm -rf "$(ROOT)/libexec/fluidview" "$(ROOT)/share/doc/fluidview"
	rm -f "$(ROOT)/bin/fluidview" "$(ROOT)/share/applications/fluidview.desktop" \
	  "$(ROOT)/share/icons/hicolor/scalable/apps/fluidview.svg" \
	  "$(ROOT)/share/metainfo/$(METAINFO)" "$(ROOT)/lib/systemd/system/fluidview-kiosk@.service" \
	  "$(ROOT)/share/man/man1/fluidview.1" "$(ROOT)/share/bash-completion/completions/fluidview" \
	  "$(ROOT)/share/zsh/site-functions/_fluidview"
	@$(refresh_desktop)

# For "Open with". A staged copy leaves that to its package manager.
refresh_desktop = $(if $(DESTDIR),,update-desktop-database "$(ROOT)/share/applications" 2>/dev/null || true)

deb: standalone
	@echo dpkg-dev | scripts/install-packages -
	rm -rf .build/deb
	umask 022 && $(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=.build/deb
	scripts/make-deb .build/deb

# The window's copy of the icon.
icon:
	@scripts/install-packages packages/test.txt
	rsvg-convert --width 64 data/fluidview.svg | convert - Sources/App/Window/WindowIcon.bmp

clean:
	rm -rf .build dist
