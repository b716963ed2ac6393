import Foundation

/// A real WebDAV server on 127.0.0.1, which serves a folder as `/photos` to one user.
package final class DAVServer {
  package enum Kind: CaseIterable, Sendable {
    case rclone, apache, apacheWithDigest
  }

  package struct DidNotStart: Error {
    let log: String
  }

  package static let user = "anna"
  /// With characters that an address has to escape.
  package static let password = "s3cret/@:%é"
  package static let login = "anna:s3cret%2F%40%3A%25é"

  package let port: UInt16
  private let kind: Kind
  private let root: String
  private let scratch: ScratchFolder
  /// Keeps the port from going to another test while the server is away.
  private let placeholder: LoopbackSocket
  private var process: Process?

  package init(_ kind: Kind, serving root: String) throws {
    (self.kind, self.root) = (kind, root)
    scratch = try ScratchFolder()
    placeholder = try LoopbackSocket(port: 0)
    port = placeholder.port
    try start()
  }

  deinit { stop() }

  package func address(_ path: String = "", login: String? = DAVServer.login) -> String {
    "dav://\(login.map { $0 + "@" } ?? "")127.0.0.1:\(port)/photos\(path)"
  }

  package func start() throws {
    let started = Process()
    started.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    started.arguments = ["--default-signal"] + (kind == .rclone ? rclone : try apache())
    started.environment = ["HOME": scratch.path.text, "PATH": "/usr/sbin:/usr/bin"]
    let log = try scratch.write(to: "log").text
    started.standardInput = FileHandle.nullDevice
    started.standardError = FileHandle(forWritingAtPath: log)
    try started.run()
    process = started
    while try !LoopbackSocket.isListening(on: port) {
      guard started.isRunning else {
        throw DidNotStart(log: try String(contentsOfFile: log, encoding: .utf8))
      }
      usleep(10_000)
    }
  }

  package func stop() {
    guard let process, process.isRunning else { return }
    kill(process.processIdentifier, SIGKILL)
    while process.isRunning { usleep(2000) }
  }

  private var rclone: [String] {
    [
      "rclone", "serve", "webdav", root, "--addr", "127.0.0.1:\(port)", "--baseurl", "/photos",
      "--user", Self.user, "--pass", Self.password, "--dir-cache-time", "0s",
    ]
  }

  private func apache() throws -> [String] {
    let method = kind == .apache ? "basic" : "digest"
    let entry =
      kind == .apache
      ? #"printf '%s:{SHA}%s\n' "$1" "$(printf %s "$2" | openssl sha1 -binary | base64)""#
      : #"printf '%s:home:%s\n' "$1" "$(printf %s "$1:home:$2" | md5sum | cut -c-32)""#
    let users = try scratch.write(
      Array(try runShell(entry, Self.user, Self.password).utf8), to: "users")
    let modules = [
      "mpm_event", "alias", "dav", "dav_fs", "authn_core", "authn_file", "authz_core", "authz_user",
      "auth_\(method)",
    ].map { "LoadModule \($0)_module /usr/lib/apache2/modules/mod_\($0).so\n" }
    let settings = """
      ServerName localhost
      Listen 127.0.0.1:\(port)
      User #65534
      Group #65534
      ErrorLog log
      PidFile pid
      DefaultRuntimeDir .
      DocumentRoot .
      # Some releases answer every listing with 500 unless this is set.
      DAVLockDB locks
      Alias /photos "\(root)"
      <Location /photos>
        Dav On
        AuthType \(method)
        AuthName home
        AuthUserFile "\(users.text)"
        Require valid-user
      </Location>

      """
    try scratch.write(Array((modules.joined() + settings).utf8), to: "apache.conf")
    return ["apache2", "-X", "-d", scratch.path.text, "-f", "apache.conf"]
  }
}
