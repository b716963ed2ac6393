import Glibc
import Posix

/// A script's lines as they arrive, from a file or from standard input.
final class ScriptReader {
  /// Bytes. Anything longer is no script.
  private static let longestLine: Int = 1 << 16

  let name: String
  private(set) var lineNumber: Int = 0
  private let descriptor: Int32
  private var buffer: ArraySlice<UInt8> = []
  private var hasEnded: Bool = false

  init(path: FilePath) throws(Failure) {
    let isStandardInput: Bool = path.text == "-"
    name = isStandardInput ? "script" : path.text
    descriptor =
      isStandardInput ? STDIN_FILENO : path.withCString { open($0, O_RDONLY | O_CLOEXEC) }
    guard descriptor >= 0 else { throw Self.failure(name) }
  }

  /// The next line without its ending, or nil at the end. While there is none yet it calls `idle`
  /// every so many milliseconds and after a signal, and gives up if that returns false.
  func nextLine(every interval: Int32, idle: () -> Bool) throws(Failure) -> [UInt8]? {
    let newline = UInt8(ascii: "\n")
    while !hasEnded && !buffer.contains(newline) {
      guard buffer.count <= Self.longestLine else {
        throw .misuse("\(name), line \(lineNumber + 1): the line is too long")
      }
      var waiting = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
      if poll(&waiting, 1, interval) > 0 { try readMore() } else if !idle() { return nil }
    }
    guard !buffer.isEmpty else { return nil }
    let line: [UInt8] = Array(buffer.prefix { $0 != newline })
    buffer = buffer.dropFirst(line.count + 1)
    lineNumber += 1
    return LineSplitter.split(line).first ?? []
  }

  private func readMore() throws(Failure) {
    var chunk = [UInt8](repeating: 0, count: 1 << 14)
    let count: Int = read(descriptor, &chunk, chunk.count)
    guard count >= 0 || errno == EINTR || errno == EAGAIN else { throw Self.failure(name) }
    hasEnded = count == 0
    buffer = ArraySlice(Array(buffer) + chunk.prefix(max(0, count)))
  }

  private static func failure(_ name: String) -> Failure {
    .unable("can't read the script \(name): \(String(cString: strerror(errno)))")
  }
}
