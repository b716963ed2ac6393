import Glibc
import Model
import Posix

/// A user's shell command, run on some pictures. Their paths are arguments, never shell text.
package struct Action: Sendable {
  /// Seconds after which a command counts as one that stays open, like an editor.
  private static let settleSeconds: Double = 2
  /// How much of the end of its error output is read, in bytes.
  private static let errorByteLimit: Int = 64 << 10
  private static let messageLimit: Int = 200

  package let command: String
  package let arguments: [[UInt8]]
  /// Fewer than the arguments, when those hold companions too.
  var pictureCount: Int?
  /// Where the command's output goes.
  let output: Int32
  /// Half of what one `exec` takes, which leaves room for the environment.
  var argumentByteLimit: Int = sysconf(Int32(_SC_ARG_MAX)) / 2

  /// The command, with the arguments at its end unless it says where they go.
  package var script: String {
    let placesThem: Bool = ["$@", "$*", "$1", "${@", "${*", "${1"].contains { mention in
      command.utf8.indices.contains { command.utf8[$0...].starts(with: mention.utf8) }
    }
    guard !placesThem else { return command }
    // After a final separator, the first picture would itself be run as a command.
    var body: Substring = command[...]
    while let last = body.last, last.isWhitespace || ";&|".contains(last),
      body.dropLast().last != "\\"
    {
      body.removeLast()
    }
    return (body.isEmpty ? ":" : body) + " \"$@\""
  }

  /// Returns once the command has started. `report` tells how it ended. `settled` is called once:
  /// after that, or when the command has run for two seconds.
  package func run(
    report: @escaping @Sendable (Notice) -> Void, settled: @escaping @Sendable () -> Void
  ) {
    let child: ChildProcess
    do {
      child = try start()
    } catch {
      report(Notice("Can't run \(name): \(error.reason)", isError: true))
      return settled()
    }
    let hasEnded: Monitor<Bool> = Monitor(false)
    let isFollowed: Bool =
      BackgroundThread.start {
        let ending: ChildProcess.Ending = child.wait()
        let errors: [UInt8] = child.errorOutput(last: Self.errorByteLimit)
        report(notice(for: ending, errors: errors))
        if !errors.isEmpty { _ = write(output, errors, errors.count) }
        hasEnded.change { $0 = true }
      }
      && BackgroundThread.start {
        _ = hasEnded.wait(until: Uptime.now + Self.settleSeconds) { $0 ? true : nil }
        settled()
      }
    if !isFollowed { settled() }
  }

  /// Its first word, if that names a program.
  private var name: Substring {
    let word: Substring? = command.split { $0.isWhitespace || $0 == ";" }.first
    let openers: [Substring] = ["for", "while", "until", "if", "case", "{"]
    guard let word, !openers.contains(word), word.first != "(", !word.contains("=") else {
      return "the command"
    }
    return word
  }

  private func start() throws(SystemError) -> ChildProcess {
    let shell: [[UInt8]] = ["/bin/sh", "-c", script, "sh"].map { Array($0.utf8) }
    let byteCount: Int = arguments.reduce(0) { $0 + $1.count + 1 + MemoryLayout<Int>.size }
    guard byteCount > argumentByteLimit else {
      return try ChildProcess(shell + arguments, input: nil, output: output)
    }
    // xargs runs the batches one after another, and carries on if this program quits.
    return try ChildProcess(
      ["xargs", "-0"].map { Array($0.utf8) } + shell, input: arguments.flatMap { $0 + [0] },
      output: output)
  }

  private func notice(for ending: ChildProcess.Ending, errors: [UInt8]) -> Notice {
    let cause: String
    switch ending {
    case .exited(0):
      return Notice("Ran \(name) on \((pictureCount ?? arguments.count).counting("picture"))")
    case .exited(let status): cause = "exit status \(status)"
    case .killed(let signal): cause = "killed by signal \(signal)"
    }
    let line: Substring? = LineSplitter.split(errors).last.map {
      String(decoding: $0, as: UTF8.self).prefix(Self.messageLimit)
    }
    return Notice("\(name) failed: \(line ?? cause[...])", isError: true)
  }
}
