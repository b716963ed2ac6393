import Glibc
import Posix

/// Where input reaches SDL with no display server between: the event devices, and udev's socket,
/// which tells of new ones. SDL doesn't give them out, so they are found among the process's own.
struct InputDescriptors {
  private static let devicePrefix: [UInt8] = Array("/dev/input/event".utf8)
  /// `NETLINK_KOBJECT_UEVENT`.
  private static let udevProtocol: Int32 = 15

  let numbers: [Int32]

  /// Those that are open now. Nil without `/proc`.
  static func find() -> InputDescriptors? {
    let path = FilePath("/proc/self/fd")
    guard let folder = OpenFolder(path) else { return nil }
    var numbers: [Int32] = []
    folder.forEachEntry { name, _ in
      guard let number = Int32(String(decoding: name, as: UTF8.self)) else { return }
      // By name, since `fstat` would hang on a picture whose server has gone.
      let target: FilePath? = path.appending(Array(name)).linkTarget
      if target?.bytes.starts(with: devicePrefix) == true || isUdevSocket(number) {
        numbers.append(number)
      }
    }
    return InputDescriptors(numbers: numbers)
  }

  /// Returns when one of them or `bell` can be read, on a signal, or at `deadline`, in `Uptime`
  /// seconds.
  func wait(orFor bell: Int32, until deadline: Double) {
    var waits: [pollfd] = (numbers + [bell]).map {
      pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
    }
    repeat {
      let milliseconds = Int32((max(0, deadline - Uptime.now) * 1000).rounded(.up))
      guard poll(&waits, nfds_t(waits.count), milliseconds) > 0 else { return }
      // An unplugged device is always ready, and SDL keeps it until udev speaks, if that ever does.
      waits.removeAll { $0.revents & Int16(POLLHUP | POLLNVAL) != 0 }
    } while waits.allSatisfy { $0.revents == 0 }
  }

  private static func isUdevSocket(_ descriptor: Int32) -> Bool {
    func option(_ name: Int32) -> Int32? {
      var (value, length): (Int32, socklen_t) = (0, 4)
      return getsockopt(descriptor, SOL_SOCKET, name, &value, &length) == 0 ? value : nil
    }
    return option(SO_DOMAIN) == AF_NETLINK && option(SO_PROTOCOL) == udevProtocol
  }
}
