import Glibc

/// Standard output and standard error, unbuffered.
enum Console {
  static func print(_ line: String) { print(bytes: Array((line + "\n").utf8)) }

  static func print(bytes: [UInt8]) { send(bytes, to: STDOUT_FILENO) }

  static func note(_ line: String) { send(Array((line + "\n").utf8), to: STDERR_FILENO) }

  /// Always one line, whatever the user's text in it holds.
  static func complain(_ message: String) {
    let bytes: [UInt8] = message.utf8.map { $0 < 0x20 || $0 == 0x7F ? UInt8(ascii: "?") : $0 }
    note("fluidview: " + String(decoding: bytes, as: UTF8.self))
  }

  private static func send(_ bytes: [UInt8], to descriptor: Int32) {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      if count > 0 { rest = rest.dropFirst(count) } else if errno != EINTR { return }
    }
  }
}

extension CommandLine {
  /// The arguments as bytes, since a path need not be UTF-8.
  static var rawArguments: [[UInt8]] {
    (1..<max(1, Int(argc))).compactMap { unsafeArgv[$0] }.map {
      Array(UnsafeRawBufferPointer(start: $0, count: strlen($0)))
    }
  }
}
