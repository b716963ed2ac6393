import CLinux
import Glibc
import Imaging
import Posix

/// A running helper. One thread at a time uses it.
final class HelperProcess: @unchecked Sendable {
  /// All that it gets of the environment, which may hold secrets.
  private static let passedVariables: [String] = [
    "PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "GDK_PIXBUF_MODULE_FILE",
    "ASAN_OPTIONS",
  ]
  /// Each thread has buffers of its own, so no library gets one for every core.
  private static let fixedVariables: [String] = [
    "VIPS_CONCURRENCY=4", "RAYON_NUM_THREADS=4", "OMP_NUM_THREADS=4",
  ]
  /// Seconds that a killed helper gets to end. One that is stuck on a disk takes longer.
  private static let endingSeconds: Double = 2

  let kind: HelperKind
  let niceness: Int32
  let channel: HelperChannel
  let identifier: pid_t
  /// Bytes of memory that it may use.
  private(set) var allowance: Int = 0
  /// The picture that it has open.
  var openPicture: FileVersion?
  /// Set once it has been reaped, after which its number may be someone else's.
  private var status: Int32?

  /// The helper has the kernel kill it when the calling thread ends, so call from one that lasts.
  init(_ kind: HelperKind, at program: FilePath, niceness: Int32) throws(PictureError) {
    var ends: [Int32] = [0, 0]
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    guard socketpair(AF_UNIX, type, 0, &ends) == 0 else { throw PictureError(errno: errno) }
    defer { close(ends[1]) }
    let channel = HelperChannel(
      socket: ends[0], pixels: fv_memory_file("fluidview-pixels"), kind: kind)
    guard channel.pixels >= 0 else { throw PictureError(errno: errno) }

    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, ends[1], HelperProtocol.socket)
    posix_spawn_file_actions_adddup2(&actions, channel.pixels, HelperProtocol.pixels)
    // The codecs' chatter must not mix with the program's own output.
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO)
    // Libraries, and whatever started the program, may have left theirs open to children.
    posix_spawn_file_actions_addclosefrom_np(&actions, HelperProtocol.pixels + 1)

    let passed: [String] = Self.passedVariables.compactMap { name in
      getenv(name).map { "\(name)=\(String(cString: $0))" }
    }
    let variables: [UnsafeMutablePointer<CChar>?] = (passed + Self.fixedVariables).map {
      strdup($0)
    }
    defer { for variable in variables { free(variable) } }
    var child: pid_t = 0
    let code: Int32 = program.withCString {
      posix_spawn(
        &child, $0, &actions, nil, [UnsafeMutablePointer(mutating: $0), nil], variables + [nil])
    }
    guard code == 0 else { throw code == ENOENT ? kind.missing : PictureError(errno: code) }
    setpriority(__priority_which_t(PRIO_PROCESS.rawValue), id_t(child), niceness)
    (self.kind, self.niceness, self.channel, identifier) = (kind, niceness, channel, child)
  }

  deinit { end() }

  var isRunning: Bool {
    var found: Int32 = 0
    if status == nil, waitpid(identifier, &found, WNOHANG) != 0 { status = found }
    return status == nil
  }

  /// Whether it has ended by itself for want of memory.
  var hasReachedItsCap: Bool { status == HelperProtocol.memoryStatus << 8 }

  /// Bytes that count against its allowance now.
  var usedByteCount: Int? {
    let descriptor: Int32 = open("/proc/\(identifier)/statm", O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    let line = [UInt8](unsafeUninitializedCapacity: 256) {
      $1 = max(0, read(descriptor, $0.baseAddress, $0.count))
    }
    // The sixth number is its data and stack, in pages.
    return String(decoding: line, as: UTF8.self).split(separator: " ").dropFirst(5).first
      .flatMap { Int($0) }.map { $0 * sysconf(Int32(_SC_PAGESIZE)) }
  }

  func allow(_ byteCount: Int) {
    guard exchange(&allowance, with: byteCount) != byteCount else { return }
    _ = fv_limit_process(identifier, UInt64(byteCount), UInt64(4 * Limits.bitmapPixelCount))
  }

  /// Kills it, and waits until its memory is free.
  func end() {
    guard isRunning else { return }
    kill(identifier, SIGKILL)
    let deadline: Double = Uptime.now + Self.endingSeconds
    while isRunning, Uptime.now < deadline { usleep(250) }
    guard status == nil else { return }
    status = SIGKILL
    BackgroundThread.start { [identifier] in waitpid(identifier, nil, 0) }
  }
}
