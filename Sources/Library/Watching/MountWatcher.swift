import Glibc
import Posix

/// Tells when a drive that matters to some folders comes or goes, for which inotify has no event.
final class MountWatcher {
  private struct Mount: Hashable {
    /// The mount's number and its device's, which tell it from a later one at the same place.
    let identity: [UInt8]
    let point: FilePath
  }

  /// Where drives are mounted. A link anywhere in a tree may lead to one.
  static let driveFolders: [FilePath] = ["/media", "/run/media", "/mnt"].map(FilePath.init)

  private let descriptor: Int32
  private let folders: [FilePath]
  private var mounts: Set<Mount> = []
  /// Where the folders' links led when last looked at. They may lead nowhere while a drive is away.
  private var realFolders: [FilePath?] = []

  /// `table` is in the format of `mountinfo`.
  init(for folders: [FilePath], table: FilePath = FilePath("/proc/self/mountinfo")) {
    descriptor = table.withCString { open($0, O_RDONLY | O_CLOEXEC) }
    self.folders = folders
    (mounts, realFolders) = (readTable(), folders.map(\.resolved))
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  /// For `poll`, which reports each change of the table only once.
  var wait: pollfd { pollfd(fd: descriptor, events: Int16(POLLPRI), revents: 0) }

  /// Whether anything was mounted or unmounted at, above or below the folders since the last call.
  func takeChange() -> Bool {
    let (oldMounts, oldFolders) = (mounts, realFolders)
    (mounts, realFolders) = (readTable(), folders.map(\.resolved))
    let places: [FilePath] = folders + (oldFolders + realFolders).compactMap { $0 }
    return oldFolders != realFolders
      || mounts.symmetricDifference(oldMounts).contains { mount in
        (places + Self.driveFolders).contains(where: mount.point.isWithin)
          || places.contains { $0.isWithin(mount.point) }
      }
  }

  private func readTable() -> Set<Mount> {
    var text: [UInt8] = []
    var page = [UInt8](repeating: 0, count: 16 << 10)
    lseek(descriptor, 0, SEEK_SET)
    while case let count = read(descriptor, &page, page.count), count > 0 { text += page[..<count] }
    return Set(
      text.split(separator: UInt8(ascii: "\n")).compactMap { line in
        let fields: [ArraySlice<UInt8>] = line.split(separator: UInt8(ascii: " "), maxSplits: 5)
        guard fields.count > 4 else { return nil }
        return Mount(identity: Array(line[..<fields[3].endIndex]), point: Self.unescaped(fields[4]))
      })
  }

  /// Blanks and backslashes are written as a backslash and three octal digits.
  private static func unescaped(_ field: ArraySlice<UInt8>) -> FilePath {
    var (path, rest) = (FilePath(bytes: []), field)
    while var byte = rest.popFirst() {
      if byte == UInt8(ascii: "\\") {
        byte = rest.prefix(3).reduce(0) { $0 << 3 | $1 & 7 }
        rest = rest.dropFirst(3)
      }
      path.bytes.append(byte)
    }
    return path
  }
}
