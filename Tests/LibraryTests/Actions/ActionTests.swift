import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

final class ActionTests {
  private let folder: ScratchFolder
  private let output: Int32

  init() throws {
    folder = try ScratchFolder()
    output = open(folder["output"].text, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0o600)
  }

  deinit { close(output) }

  private var printed: [UInt8] { (try? folder["output"].contents()) ?? [] }

  private func run(_ command: String, on arguments: [[UInt8]] = [[97]], byteLimit: Int = 1 << 16)
    -> Notice?
  {
    let notice = Monitor<Notice?>(nil)
    Action(command: command, arguments: arguments, output: output, argumentByteLimit: byteLimit)
      .run(report: { told in notice.change { $0 = told } }, settled: {})
    return notice.wait(until: Uptime.now + 60) { $0 }
  }

  @Test(arguments: [1 << 16, 0]) func pathsStayArguments(byteLimit: Int) {
    let paths =
      ["/a b", "/$(echo no)", "/'; echo \"no", "/*", "/x\ny\\"].map { Array($0.utf8) } + [
        [47, 0xE9]
      ]
    let notice = run("printf '%s\\0'", on: paths, byteLimit: byteLimit)
    #expect(printed == paths.flatMap { $0 + [0] })
    #expect(notice == Notice("Ran printf on 6 pictures"))
  }

  @Test(arguments: [
    ("cp \"$@\" /keep", "cp \"$@\" /keep"), ("echo ${1%.jpg}", "echo ${1%.jpg}"),
    ("gimp &\n", "gimp \"$@\""), ("ls -l; ", "ls -l \"$@\""), (" ", ": \"$@\""),
    ("echo \\;", "echo \\; \"$@\""),
  ])
  func thePathsGoAtTheEndUnlessPlaced(command: String, script: String) {
    #expect(Action(command: command, arguments: [], output: output).script == script)
  }

  @Test(arguments: [#"for f in "$@"; do :; done"#, "A=1 true", #"(true "$@")"#])
  func aWordOfTheShellIsNoName(command: String) {
    #expect(run(command, on: [[47]]) == Notice("Ran the command on 1 picture"))
  }

  @Test func aLongNameLeavesRoomForTheReason() {
    var tally = Tally(verbs: ("rate", "Rated"))
    tally.failed = [(.init("/a" + String(repeating: "x", count: 240) + ".jpg"), "too long")]
    #expect(tally.text.hasPrefix("Can't rate axx") && tally.text.hasSuffix("xx.jpg: too long"))
    #expect(tally.text.count < 90)
  }

  @Test func tooManyPathsRunInBatches() {
    let paths = (0..<3000).map { Array("/\(String(repeating: "x", count: 100))/\($0)".utf8) }
    #expect(
      run("cat; printf '%s\\0' \"$@\" '--'", on: paths) == Notice("Ran cat on 3,000 pictures"))
    let words = printed.split(separator: 0).map(Array.init)
    #expect(words.filter { $0 != Array("--".utf8) } == paths && words.count > paths.count + 1)
  }

  @Test(arguments: [
    ("printf 'one\\ntwo\\033\\n\\n' >&2; false", "printf failed: two "),
    ("exit 3 # $1", "exit failed: exit status 3"),
    // The program ignores this signal, and its children must not.
    ("kill -PIPE $$ # $1", "kill failed: killed by signal 13"),
  ])
  func aFailureIsOneLine(command: String, text: String) {
    signal(SIGPIPE, SIG_IGN)
    #expect(run(command) == Notice(text, isError: true))
  }

  @Test func inputIsEmpty() {
    _ = run("readlink /proc/self/fd/0 # $1")
    #expect(printed == Array("/dev/null\n".utf8))
  }

  @Test func aCommandThatStaysOpenBlocksNothingAndOutlivesTheLibrary() throws {
    try folder.write(to: "trip/a.jpg")
    try folder.run("mkfifo trip/gate")
    do {
      let rig = try LibraryRig(folder) { $0.actionOutput = output }
      let command = "timeout 60 cat \"${1%/*}/gate\" > /dev/null; touch \"$1.done\""
      try rig.send(.run(command, on: .exactly(rig.pick("a.jpg"))), .mark(rig.pick("a.jpg"), true))
      #expect(rig.output.count == 1 && rig.notices.isEmpty)
    }
    try folder.run(
      "timeout 60 sh -c ': > trip/gate; until [ -e trip/a.jpg.done ]; do sleep 0.02; done'")
  }
}
