import Foundation
import Testing

/// `make` on other systems, which are played by stand-ins for their package tools.
struct LeastVersionTests {
  private static let checkout = Sandbox.cases.appendingPathComponent("../..").standardized.path

  /// Its lists are empty until `apt-get update`, as in a new container.
  private static let ubuntu22 = [
    "pkg-config": #"[ "$2" = glib-2.0 ] && echo 2.72.4"#,
    "dpkg-query": "exit 1",
    "sudo": #""$@""#,
    "apt-get": #"echo "apt-get $1" >>"$HOME/calls""#,
    "apt-cache": """
    [ -e "$HOME/calls" ] || exit 0
    for name; do echo "$name:"; case $name in
      libjxl-dev) echo '  Candidate: (none)' ;;
      libavcodec-dev) echo '  Candidate: 7:4.4.2-0ubuntu0.22.04.1' ;;
      libsdl2-dev) echo '  Candidate: 2.0.20+dfsg-2ubuntu1.22.04.1' ;;
      libvips-dev) echo '  Candidate: 8.12.1-1build1' ;;
      *) echo '  Candidate: 1:99.0-1' ;;
    esac; done
    """,
  ]

  /// Gives what it printed, and then what it asked of `apt-get` and `swift`.
  private func make(_ target: String, swift: String? = "6.0", tools: [String: String]) throws
    -> String
  {
    let sandbox = try Sandbox()
    var tools = tools
    tools["swift"] = swift.map {
      """
      [ "$1" = --version ] && exec echo 'Swift version \($0) (swift-\($0)-RELEASE)'
      echo "swift $1" >>"$HOME/calls"
      """
    }
    for (name, script) in tools { try sandbox.write(Data("#!/bin/sh\n\(script)\n".utf8), to: name) }
    return try sandbox.shell(
      """
      chmod +x trip/*
      for tool in cat dirname echo env find grep head id make sed sort tr; do ln -s /usr/bin/$tool trip; done
      ln -s '\(Self.checkout)'/Makefile '\(Self.checkout)'/Package.swift .
      for folder in Sources bench packages scripts; do ln -s '\(Self.checkout)'/$folder .; done
      MAKEFLAGS= PATH=$HOME/trip make --silent \(target) 2>&1 | grep -v '^make\\|^These packages' || true
      cat calls 2>/dev/null || true
      """)
  }

  @Test(arguments: ["build", "run", "test", "lint", "api", "standalone", "install", "deb"])
  func oldLibrariesStopItBeforeAnythingIsInstalled(target: String) throws {
    var tools = Self.ubuntu22
    tools["pkg-config"] = nil
    #expect(
      try make(target, tools: tools) == """
        Fluidview can't be built on this system. It needs at least:
          FFmpeg 5.1           but apt has only 4.4.2
          libjxl 0.7           but apt has no libjxl-dev
          libvips 8.13         but apt has only 8.12.1
          SDL2 2.26            but apt has only 2.0.20
        Debian 12 and later have all of the libraries. See docs/install.md.
        apt-get update

        """)
  }

  @Test func whatIsInstalledCountsBeforeWhatAptHas() throws {
    let printed = try make("build", swift: "5.10.1", tools: Self.ubuntu22)
    #expect(printed.contains("Swift 6.0            but 5.10.1 is installed\n"))
    #expect(printed.contains("GLib 2.74            but 2.72.4 is installed\n"))
    #expect(!printed.contains("apt-get"))
  }

  @Test func withoutAptOnlyPkgConfigIsAsked() throws {
    let old = #"case $2 in vips) exit 1 ;; libavutil) echo 57.17.100 ;; *) echo 100 ;; esac"#
    let printed = try make("build", swift: nil, tools: ["pkg-config": old])
    #expect(printed.contains("Swift 6.0            isn't on the PATH"))
    #expect(printed.contains("FFmpeg 5.1           but libavutil 57.17.100 is installed\n"))
    #expect(printed.contains("libvips 8.13         but pkg-config doesn't find vips\n"))
    #expect(printed.split(separator: "\n").count == 5)
  }

  @Test func theLeastVersionsThemselvesPassAndAreInTheDocs() throws {
    func text(_ path: String) throws -> String {
      try String(contentsOfFile: "\(Self.checkout)/\(path)", encoding: .utf8)
    }
    let rows = try text("packages/versions.txt").split(separator: "\n")
      .filter { !$0.hasPrefix("#") }.map { $0.split(separator: " ") }
    let docs = try text("docs/install.md")
    for row in rows { #expect(docs.contains("| \(row[0]) | \(row[1]) |")) }
    let cases = rows.map { "\($0[3])) echo \($0.count > 4 ? $0[4] : $0[1]) ;;" }.joined()
    let printed = try make("build", tools: ["pkg-config": "case $2 in \(cases) esac"])
    #expect(printed.hasSuffix("swift build\n"), "\(printed)")
  }
}
