import CLinux
import Glibc

/// A program that runs on its own, and may outlive this one.
package final class ChildProcess: Sendable {
  package enum Ending: Equatable {
    case exited(Int32)
    case killed(signal: Int32)
  }

  private let identifier: pid_t
  /// A file in memory. A pipe would kill the child when it wrote after this program had quit.
  private let errors: Int32

  /// Without `input`, it reads from `/dev/null`.
  package init(_ words: [[UInt8]], input: [UInt8]?, output: Int32) throws(SystemError) {
    let source: Int32? = try input.map(Self.memoryFile)
    defer { if let source { close(source) } }
    let errors: Int32 = try Self.memoryFile(holding: [])

    var files = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&files)
    defer { posix_spawn_file_actions_destroy(&files) }
    if let source {
      posix_spawn_file_actions_adddup2(&files, source, STDIN_FILENO)
    } else {
      posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    }
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO)
    posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO)

    // Signals that this program ignores or blocks would otherwise stay so in the child.
    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var signals = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(&attributes, &signals)
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

    let strings: [UnsafeMutablePointer<CChar>?] = words.map {
      FilePath(bytes: $0).withCString { strdup($0) }
    }
    defer { for string in strings { free(string) } }
    var child: pid_t = 0
    let status: Int32 = FilePath(bytes: words[0]).withCString {
      posix_spawnp(&child, $0, &files, &attributes, strings + [nil], environ)
    }
    guard status == 0 else {
      close(errors)
      throw SystemError(code: status)
    }
    identifier = child
    self.errors = errors
  }

  deinit { close(errors) }

  /// Blocks. Call it once.
  package func wait() -> Ending {
    var status: Int32 = 0
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    let signal: Int32 = status & 0x7F
    return signal == 0 ? .exited(status >> 8 & 0xFF) : .killed(signal: signal)
  }

  /// Up to `count` bytes from the end of what it wrote to its standard error.
  package func errorOutput(last count: Int) -> [UInt8] {
    guard let file = try? OpenFile(opening: FilePath("/proc/self/fd/\(errors)")) else { return [] }
    return file.read(at: max(0, file.byteCount - count), count: count)
  }

  private static func memoryFile(holding bytes: [UInt8]) throws(SystemError) -> Int32 {
    let descriptor: Int32 = fv_memory_file("fluidview-action")
    guard descriptor >= 0 else { throw SystemError(code: errno) }
    guard pwrite(descriptor, bytes, bytes.count, 0) == bytes.count else {
      close(descriptor)
      throw SystemError(code: ENOMEM)
    }
    return descriptor
  }
}
