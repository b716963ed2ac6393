/// Why the program stops, and with which exit status.
struct Failure: Error, Equatable {
  let message: String
  let status: Int32

  /// The job can't be done.
  static func unable(_ message: String) -> Failure { Failure(message: message, status: 1) }

  /// A wrong option or script line.
  static func misuse(_ message: String) -> Failure { Failure(message: message, status: 2) }
}
