import CLinux
import Glibc

/// The kernel's reports on a set of folders.
package final class Inotify {
  package struct Event: Equatable {
    package var watch: Int32
    var mask: UInt32
    /// Joins the two halves of a rename.
    package var cookie: UInt32
    /// Empty when the event is about the watched folder itself.
    package var name: [UInt8]

    package func has(_ flags: Int32) -> Bool { mask & UInt32(flags) != 0 }
  }

  /// There is no `IN_MODIFY`: a file that is being copied matters again once it is closed.
  private static let mask: UInt32 = UInt32(
    IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_CLOSE_WRITE | IN_ATTRIB
      | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK)
  private static let headerLength: Int = 16

  /// Negative when the system has no instance to give.
  package let descriptor: Int32 = inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK))
  /// True when a folder that exists went unwatched in the latest round.
  package private(set) var isIncomplete: Bool = false
  /// By watch. Links can give one folder several paths.
  private var folders: [Int32: Set<FilePath>] = [:]
  private let limit: Int

  package init(limit: Int) { self.limit = limit }

  deinit { if descriptor >= 0 { close(descriptor) } }

  package func paths(of event: Event) -> [FilePath] {
    (folders[event.watch] ?? []).map { event.name.isEmpty ? $0 : $0.appending(event.name) }
  }

  /// Ends up watching just the folders that `body` passes to `watch`. With `within`, the watches
  /// outside those folders stay too.
  package func rewatch(within: [FilePath]? = nil, _ body: () -> Void) {
    var old: [Int32] = []
    for (number, paths) in within?.isEmpty == true ? [:] : folders {
      let kept: Set<FilePath> = paths.filter { within?.contains(where: $0.isWithin) == false }
      guard kept.count < paths.count else { continue }
      folders[number] = kept.isEmpty ? nil : kept
      old.append(number)
    }
    if within == nil { isIncomplete = false }
    body()
    for watch in old where folders[watch] == nil { inotify_rm_watch(descriptor, watch) }
  }

  /// One that doesn't exist has its nearest ancestor watched instead, to see it come back.
  package func watch(_ folder: FilePath) {
    guard descriptor >= 0, folders.count < limit else {
      isIncomplete = true
      return
    }
    let (number, code): (Int32, Int32) = folder.withCString {
      (inotify_add_watch(descriptor, $0, Self.mask), errno)
    }
    if number >= 0 {
      folders[number, default: []].insert(folder)
    } else if code == ENOSPC || code == ENOMEM {
      isIncomplete = true
    } else if folder.parent != folder {
      watch(folder.parent)
    }
  }

  /// The events that wait, up to a few full queues of them. It never blocks.
  package func read() -> [Event] {
    var events: [Event] = []
    while events.count < 1 << 16 {
      let more: [Event] = readOnce()
      if more.isEmpty { break }
      events += more
    }
    return events
  }

  private func readOnce() -> [Event] {
    Self.events(
      in: [UInt8](unsafeUninitializedCapacity: 64 << 10) { buffer, count in
        count = max(0, Glibc.read(descriptor, buffer.baseAddress, buffer.count))
      })
  }

  static func events(in bytes: [UInt8]) -> [Event] {
    var events: [Event] = []
    var offset = 0
    while offset + headerLength <= bytes.count {
      let header: SIMD4<UInt32> = bytes.withUnsafeBytes {
        $0.loadUnaligned(fromByteOffset: offset, as: SIMD4<UInt32>.self)
      }
      let name: [UInt8] = bytes.read(at: offset + headerLength, count: Int(header[3]))
      events.append(
        Event(
          watch: Int32(bitPattern: header[0]), mask: header[1], cookie: header[2],
          name: Array(name.prefix { $0 != 0 })))
      offset += headerLength + Int(header[3])
    }
    return events
  }
}
