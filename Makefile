# `make run ARGS=~/Photos` passes arguments to the program.
ARGS ?=

.PHONY: build run test lint sanitize clean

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

lint:
	@scripts/install-packages packages/build.txt packages/lint.txt
	swift format lint --strict --recursive Package.swift Sources Tests
	swift build --scratch-path .build/strict -Xswiftc -warnings-as-errors -Xcc -Werror
	shellcheck .ci/run $$(grep -l '^#!/bin/sh' scripts/*)

sanitize:
	@scripts/install-packages packages/build.txt packages/test.txt
	swift test --scratch-path .build/address --sanitize address --disable-xctest
	swift test --scratch-path .build/thread --sanitize thread --disable-xctest

clean:
	rm -rf .build dist
