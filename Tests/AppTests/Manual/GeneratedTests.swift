import Foundation
import Testing

@testable import App

struct GeneratedTests {
  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    for (file, name) in [(Generated.man, "page.1"), (.bash, "words.bash"), (.zsh, "_fluidview")] {
      let result = try Program(["--generate", file.rawValue], in: sandbox).finish()
      try Data(result.output.utf8).write(to: sandbox.home.appendingPathComponent(name))
    }
  }

  @Test func theManualPageHasEveryOptionAndTheKeys() throws {
    #expect(try sandbox.shell("groff -man -Tutf8 -ww -z page.1 2>&1") == "")
    let page = try sandbox.shell("groff -man -Tutf8 -P-cbou -rLL=300n page.1")
    for option in Option.all {
      #expect(page.contains(option.spellings.joined(separator: ", ")))
      #expect(page.contains(option.help))
    }
    let keys = try #require(page.split(separator: "\nKEYS\n").dropFirst().first)
    #expect(keys.contains("Escape"))
  }

  @Test func theManualPagesConfigFileIsAccepted() throws {
    let example = try sandbox.shell(
      #"groff -man -Tutf8 -P-cbou page.1 | sed -n 's/^ *//; /^\[options/,/^e=gimp/p; /^e=gimp/q' | tee example"#
    )
    #expect(example.contains("[keys]\n") && example.contains("[actions]\n"))
    let program = try Program(scripted: ["--demo", "--config", "example"], in: sandbox)
    #expect(try program.run("key Return\nsettle\nkey n\nsettle").photo?.index == 1)
  }

  @Test(arguments: [
    ("--rec", "--recursive "), ("--theme l", "--theme light "), ("--theme=l", "--theme=light "),
    ("-f --renderer s", "-f --renderer software "), ("--demo sy", "--demo symbols "),
    ("--demo --rec", "--demo --recursive "), ("tr", "trip/"), ("-f tr", "-f trip/"),
    ("--script pa", "--script page.1 "), ("--columns tr", "--columns tr"), ("-- --rec", "-- --rec"),
  ])
  func realShellsCompleteTheLine(typed: String, completed: String) throws {
    let shells = [
      "bash --norc": "source words.bash",
      "zsh -f": "fpath=($PWD $fpath); autoload compinit; compinit -u -D",
    ]
    for (shell, setUp) in shells {
      // After the tab, a mark keeps the last space, and the line becomes a command that saves itself.
      let keys = "\(setUp)\nfluidview \(typed)\t%' >line\u{1}echo '\nexit\n"
      try Data(keys.utf8).write(to: sandbox.home.appendingPathComponent("keys"))
      let line = try sandbox.shell(
        """
        rm -f line; export TERM=dumb INPUTRC=/dev/null
        zsh -fc 'zmodload zsh/zpty; zpty shell "env -u EDITOR -u VISUAL \(shell)"
          while IFS= read -r keys; do zpty -r shell seen "*ready*"; zpty -w shell "$keys"; done <keys
          while zpty -r shell seen; do :; done'
        cat line
        """, environment: ["PS1": "ready"])
      #expect(line == "fluidview \(completed)%\n", "\(shell)")
    }
  }
}
