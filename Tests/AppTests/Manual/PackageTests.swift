import Foundation
import Testing

@testable import App

/// `make install` and `scripts/make-deb`, in a tree with no history. scripts/check-clean-root
/// installs the real package.
struct PackageTests {
  private static let checkout: String = Sandbox.cases.appendingPathComponent("../..").standardized
    .path
  /// With the programs under test in place of a standalone build.
  private static let make: String =
    "MAKEFLAGS= make --silent --old-file built/fluidview STANDALONE=built PREFIX=/usr DESTDIR=stage"
  private static let commit: String = """
    git init --quiet
    git -c user.name=Author -c user.email=author@example.org commit --quiet --allow-empty -m First
    """

  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    _ = try sandbox.shell(
      """
      for part in Makefile LICENSE SECURITY.md data docs scripts; do cp -r '\(Self.checkout)'/$part .; done
      mkdir Sources
      ln -s "$(dirname '\(Program.path)')" built
      """)
  }

  @Test func everyProgramIsInstalledAndUninstallingLeavesNoFile() throws {
    let files = try sandbox.shell("\(Self.make) install; find stage -type f")
    let products = try text("Package.swift").matches(of: /\.executable\(name: "(.*?)"/).map(\.1)
    #expect(products.count >= 4)
    for name in products {
      #expect(files.contains("/usr/\(name == "fluidview" ? "bin" : "libexec/fluidview")/\(name)\n"))
    }
    #expect(files.contains(/share\/metainfo\/.*\.metainfo\.xml/))
    #expect(files.contains("/share/doc/fluidview/docs/frame.md"))
    #expect(try sandbox.shell("\(Self.make) uninstall; find stage -type f") == "")
  }

  @Test(arguments: [
    (commit, "Author <author@example.org>"),
    ("\(commit); export DEBFULLNAME=Packer DEBEMAIL=p@example.org", "Packer <p@example.org>"),
    ("export DEBEMAIL='The Packer <p@example.org>'", "The Packer <p@example.org>"),
    ("", "There is no commit here to name a maintainer. Set DEBFULLNAME and DEBEMAIL."),
  ])
  func theMaintainerIsNeverMadeUp(setUp: String, maintainer: String) throws {
    // Stand-ins for the programs, which would take long to pack.
    let printed = try sandbox.shell(
      """
      unset DEBFULLNAME DEBEMAIL
      \(setUp)
      mkdir -p stage/usr && cd stage/usr
      mkdir -p bin libexec/fluidview share/man/man1 share/zsh/site-functions share/doc/fluidview
      printf '#!/bin/sh\\necho fluidview 1.0\\n' >bin/fluidview && chmod +x bin/fluidview
      cp /usr/bin/true libexec/fluidview
      touch share/man/man1/fluidview.1 share/doc/fluidview/LICENSE
      cd ../..
      if scripts/make-deb stage >log 2>&1; then dpkg-deb --field dist/*.deb Maintainer; else cat log; fi
      """)
    #expect(printed == maintainer + "\n")
  }

  @Test func theCopyrightFileHasTheLicenceAndAllThatIsCompiledIn() throws {
    let copyright = try text("data/debian/copyright")
    for line in try text("LICENSE").split(separator: "\n").dropFirst() {
      #expect(copyright.contains(line.replacing("Copyright (c)", with: "Copyright:")))
    }
    let holders = try sandbox.shell(
      "cd '\(Self.checkout)'; grep -rlE '^#define \\w+_(IMPLEMENTATION|INLINE_ALL)' Sources")
    for file in holders.split(separator: "\n") { #expect(copyright.contains("Files: \(file)\n")) }
  }

  @Test func onlyThePlayerLinksFFmpegAsTheCopyrightFileSays() throws {
    let linkers = try sandbox.shell(
      """
      for name in fluidview fluidview-jpeg fluidview-decoder fluidview-player; do
        if readelf --dynamic built/$name | grep -qE 'lib(avcodec|avformat|avutil)'; then echo $name; fi
      done
      """)
    #expect(linkers == "fluidview-player\n")
  }

  private func text(_ path: String) throws -> String {
    try String(contentsOfFile: "\(Self.checkout)/\(path)", encoding: .utf8)
  }
}
