import Glibc
import Model
import Posix

extension SourceError {
  static let nothingListed: SourceError = SourceError("no pictures among the paths given")

  static func emptyFolder(_ path: FilePath) -> SourceError {
    SourceError("no pictures in \(printable(path))")
  }

  static func notAFolder(_ path: FilePath) -> SourceError {
    SourceError("a library is made of folders, and this isn't one: \(printable(path))")
  }

  init(errno code: Int32, at path: FilePath) {
    self.init(
      code == ENOENT
        ? "no such file or folder: \(Self.printable(path))"
        : "can't read \(Self.printable(path)): \(String(cString: strerror(code)))")
  }

  private static func printable(_ path: FilePath) -> String {
    FilePath(bytes: path.bytes.map { $0 < 0x20 || $0 == 0x7F ? UInt8(ascii: "?") : $0 }).text
  }
}
