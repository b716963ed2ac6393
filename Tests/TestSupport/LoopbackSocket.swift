import Foundation

/// A TCP socket on 127.0.0.1, closed when it is released.
final class LoopbackSocket: Sendable {
  private static let addressLength = socklen_t(MemoryLayout<sockaddr_in>.size)

  private let descriptor: Int32

  private init(descriptor: Int32) { self.descriptor = descriptor }

  /// Port 0 takes any that is free.
  convenience init(port: UInt16) throws {
    self.init(descriptor: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0))
    var isOn: Int32 = 1
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, socklen_t(MemoryLayout<Int32>.size))
    var address = Self.address(port: port)
    try Self.check(Self.withGeneric(&address) { bind(descriptor, $0, Self.addressLength) })
  }

  deinit { close(descriptor) }

  var port: UInt16 {
    var address = sockaddr_in()
    var length = Self.addressLength
    _ = Self.withGeneric(&address) { getsockname(descriptor, $0, &length) }
    return UInt16(bigEndian: address.sin_port)
  }

  func listen() throws { try Self.check(Glibc.listen(descriptor, 128)) }

  static func isListening(on port: UInt16) throws -> Bool {
    let probe = try LoopbackSocket(port: 0)
    var address = address(port: port)
    return withExtendedLifetime(probe) {
      withGeneric(&address) { connect(probe.descriptor, $0, addressLength) } == 0
    }
  }

  /// Nil once the socket is shut down.
  func accept() -> LoopbackSocket? {
    while true {
      let accepted = Glibc.accept(descriptor, nil, nil)
      if accepted >= 0 {
        _ = fcntl(accepted, F_SETFD, FD_CLOEXEC)
        return LoopbackSocket(descriptor: accepted)
      }
      if errno != EINTR && errno != ECONNABORTED { return nil }
    }
  }

  func shutDown() { shutdown(descriptor, Int32(SHUT_RDWR)) }

  /// Everything up to the first blank line.
  func readHead() -> String? {
    var head: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 4096)
    func receive() -> Bool {
      let count = recv(descriptor, &buffer, buffer.count, 0)
      head += buffer.prefix(max(0, count))
      return count > 0
    }
    while head.firstRange(of: "\r\n\r\n".utf8) == nil { guard receive() else { return nil } }
    let end = head.firstRange(of: "\r\n\r\n".utf8)?.upperBound ?? 0
    let text = String(decoding: head[..<end], as: UTF8.self)
    // To hang up with a body unread would reset the connection.
    let length = HTTPRequest(head: text)?.headers["content-length"].flatMap { Int($0) } ?? 0
    while head.count < end + length { guard receive() else { return nil } }
    return text
  }

  /// False when the client has gone.
  @discardableResult func send(_ bytes: [UInt8]) -> Bool {
    Glibc.send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count
  }

  /// A client that has sent its request has nothing more to say but goodbye.
  func peerHasLeft(withinMilliseconds timeout: Int32) -> Bool {
    var watched = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&watched, 1, timeout) > 0
  }

  private static func address(port: UInt16) -> sockaddr_in {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = port.bigEndian
    address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
    return address
  }

  private static func withGeneric(
    _ address: inout sockaddr_in, _ call: (UnsafeMutablePointer<sockaddr>) -> Int32
  ) -> Int32 {
    withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1, call)
    }
  }

  private static func check(_ status: Int32) throws {
    if status != 0 { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
  }
}
