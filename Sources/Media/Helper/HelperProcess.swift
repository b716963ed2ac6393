import Glibc
import Imaging
import Posix

/// A running `fluidview-decoder`, which talks on its standard input.
final class HelperProcess: Sendable {
  static let programName: String = "fluidview-decoder"

  let channel: HelperChannel
  /// Nil once the process has been reaped, after which its number may be someone else's.
  private let identifier: Monitor<pid_t?>

  /// The helper that was built or installed with this program.
  static func locate() -> FilePath? {
    guard let folder = FilePath("/proc/self/exe").resolved?.parent else { return nil }
    return [folder, folder.parent.appending("libexec/fluidview")]
      .map { $0.appending(programName) }
      .first { path in path.withCString { access($0, X_OK) } == 0 }
  }

  /// The helper has the kernel kill it when the calling thread ends, so call from one that lasts.
  init(program: FilePath) throws(PictureError) {
    var ends: [Int32] = [0, 0]
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    guard socketpair(AF_UNIX, type, 0, &ends) == 0 else { throw PictureError(errno: errno) }
    defer { close(ends[1]) }
    channel = HelperChannel(descriptor: ends[0])

    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO)
    // The codecs' chatter must not mix with the program's own output.
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO)

    var child: pid_t = 0
    let status: Int32 = program.withCString {
      posix_spawn(&child, $0, &actions, nil, [UnsafeMutablePointer(mutating: $0), nil], environ)
    }
    guard status == 0 else { throw status == ENOENT ? .helperMissing : PictureError(errno: status) }
    identifier = Monitor(child)
  }

  deinit {
    kill()
    if let child = identifier.withLock({ $0 }) {
      while waitpid(child, nil, 0) < 0, errno == EINTR {}
    }
  }

  var processID: pid_t? { identifier.withLock { $0 } }

  var isRunning: Bool {
    identifier.withLock { identifier in
      if let child = identifier, waitpid(child, nil, WNOHANG) != 0 { identifier = nil }
      return identifier != nil
    }
  }

  func kill() {
    identifier.withLock { if let child = $0 { Glibc.kill(child, SIGKILL) } }
  }
}
