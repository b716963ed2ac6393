import Foundation

extension Process {
  /// Foundation leaves signals blocked in its children, which `env` undoes.
  func setCommand(_ words: [String]) {
    executableURL = URL(fileURLWithPath: "/usr/bin/env")
    arguments = ["--default-signal"] + words
  }

  /// For one that has been asked to end. It is killed after five seconds.
  func awaitEnd() {
    let deadline = Date(timeIntervalSinceNow: 5)
    while isRunning, Date() < deadline { usleep(10_000) }
    if isRunning { kill(processIdentifier, SIGKILL) }
  }
}
