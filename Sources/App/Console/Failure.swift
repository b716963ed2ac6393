/// Why the program stops, and with which exit status.
struct Failure: Error, Equatable {
  let message: String
  let status: Int32

  /// The job can't be done.
  static func unable(_ message: String) -> Failure { Failure(message: message, status: 1) }

  /// A wrong option, or a wrong line of a script or the config file.
  static func misuse(_ message: String) -> Failure { Failure(message: message, status: 2) }

  func at(line: Int, of file: String) -> Failure {
    Failure(message: "\(file), line \(line): \(message)", status: status)
  }
}
