import Glibc
import Posix

/// The folders of a scan as they were then. While none has been modified, the scan's names hold.
struct FolderStamps: Equatable, Sendable {
  /// Relative to the scan's base.
  var names: NameList = NameList()
  /// The same in whatever order they were listed.
  var digest: Int = 0

  static func == (left: FolderStamps, right: FolderStamps) -> Bool { left.digest == right.digest }

  /// The status is nil for a folder that is missing.
  mutating func add(_ name: ArraySlice<UInt8>, status: stat?) {
    names.append(name)
    digest &+= Digest.of(name, seed: status.map { Digest.of($0) } ?? 0)
  }

  func hold(in base: FilePath) -> Bool {
    var now = FolderStamps()
    for index in 0..<names.count {
      now.add(names[index], status: base.appending(names[index]).status)
    }
    return now == self
  }
}

extension Digest {
  /// Differs once a file or folder has been changed in any way.
  static func of(_ status: stat) -> Int {
    var digest = Digest(status.st_size)
    digest.add(status.st_mtim.tv_sec &* 1_000_000_000 &+ status.st_mtim.tv_nsec)
    digest.add(status.st_ctim.tv_sec &* 1_000_000_000 &+ status.st_ctim.tv_nsec)
    return digest.value
  }

  /// The same for the same names in any order.
  static func of(_ names: NameList) -> Int {
    (0..<names.count).reduce(0) { $0 &+ of(names[$1]) }
  }
}
