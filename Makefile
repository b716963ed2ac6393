# `make run ARGS=~/Photos` passes arguments to the program, and `make bench ARGS=--help` to the
# benchmark.
ARGS ?=

# The distribution's own, since that is the one that sees its python3-* packages.
PYTHON ?= /usr/bin/python3
LINTERS := .build/linters

.PHONY: build run test lint sanitize bench clean

build:
	@scripts/install-packages packages/build.txt
	swift build -c release

run: build
	@scripts/run $(ARGS)

test:
	@scripts/install-packages packages/build.txt packages/test.txt
	swift build --build-tests
	swift test --skip-build
	scripts/check-libraries

lint: $(LINTERS)/installed
	@scripts/install-packages packages/build.txt packages/lint.txt
	swift format lint --strict --recursive Package.swift Sources Tests
	swift build --scratch-path .build/strict -Xswiftc -warnings-as-errors -Xcc -Werror
	shellcheck .ci/run $$(grep -l '^#!/bin/sh' scripts/*)
	$(LINTERS)/bin/ruff format --no-cache --check bench
	$(LINTERS)/bin/ruff check --no-cache bench
	$(LINTERS)/bin/mypy --cache-dir $(LINTERS)/cache --config-file bench/pyproject.toml bench

$(LINTERS)/installed: bench/linters.txt
	@scripts/install-packages packages/lint.txt
	$(PYTHON) -m venv --clear --system-site-packages $(LINTERS)
	$(LINTERS)/bin/pip install --quiet --requirement $<
	touch $@

sanitize:
	@scripts/install-packages packages/build.txt packages/test.txt
	swift test --scratch-path .build/address --sanitize address --disable-xctest
	swift test --scratch-path .build/thread --sanitize thread --disable-xctest

# A program named with --program is raced as it is, with no build.
bench: $(if $(findstring --program,$(ARGS)),,build)
	@scripts/install-packages packages/bench.txt
	@$(PYTHON) -B -m bench $(ARGS)

clean:
	rm -rf .build dist
