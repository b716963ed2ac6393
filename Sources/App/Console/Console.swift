import CArguments
import Glibc
import Posix
import Web

/// Standard output and standard error, unbuffered.
enum Console {
  /// Past so many, a run that lasts for months says no more.
  private static let complaintLimit: Int = 1000
  private static let complaints: Monitor<Set<String>> = Monitor([])

  static func print(_ line: String) throws(Failure) { try print(bytes: Array((line + "\n").utf8)) }

  /// A reader that has seen enough, as `head` does, is no failure.
  static func print(bytes: [UInt8]) throws(Failure) {
    guard let error = send(bytes, to: STDOUT_FILENO), error.code != EPIPE else { return }
    throw .unable("can't write the output: \(error.reason)")
  }

  static func note(_ line: String) { note(part: line + "\n") }
  static func note(part: String) { _ = send(Array(part.utf8), to: STDERR_FILENO) }

  /// Always one line, whatever the user's text in it holds, and with no address's password.
  static func complain(_ message: String) {
    let bytes: [UInt8] = Logins.removed(from: Array(message.utf8)).map {
      $0 < 0x20 || $0 == 0x7F ? UInt8(ascii: "?") : $0
    }
    note("fluidview: " + String(decoding: bytes, as: UTF8.self))
  }

  /// For what is tried again and again.
  static func complainOnce(_ message: String) {
    let isNew: Bool = complaints.withLock {
      $0.count < complaintLimit && $0.insert(message).inserted
    }
    if isNew { complain(message) }
  }

  private static func send(_ bytes: [UInt8], to descriptor: Int32) -> SystemError? {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      if count > 0 {
        rest = rest.dropFirst(count)
      } else if errno == EAGAIN {
        // Whoever shares the descriptor has made it non-blocking.
        var waiting = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&waiting, 1, -1)
      } else if errno != EINTR {
        return SystemError(code: errno)
      }
    }
    return nil
  }
}

extension CommandLine {
  /// The arguments as bytes, since a path need not be UTF-8.
  static func takeArguments() -> [[UInt8]] {
    (0...).lazy.map { fv_arguments()[$0] }.prefix { $0 != nil }.dropFirst().compactMap { $0 }.map {
      let argument = Array(UnsafeRawBufferPointer(start: $0, count: strlen($0)))
      // Other users can read a command line, so a password is struck out of it.
      for login in Logins.ranges(in: argument) {
        memset($0 + login.lowerBound, Int32(UInt8(ascii: "*")), login.count - 1)
      }
      return argument
    }
  }
}
