import Foundation

/// A client of Xorg's `inputtest` driver, whose messages are the structs of
/// `xf86-input-inputtest-protocol.h`.
final class InputTestDevice {
  /// XInput2's event numbers.
  enum Phase: UInt32 {
    case begin = 18
    case update = 19
    case end = 20
  }

  private enum Message: UInt32 {
    case version = 0
    case waitForSync = 1
    case touch = 6
  }

  private static let axisRange = 65536.0
  /// A touch carries 64 axes twice over, with and without acceleration.
  private static let axisValueCount = 128

  private let descriptor: Int32

  /// Nil while the server isn't listening yet.
  init?(socketPath: String) {
    descriptor = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: socketPath.utf8) }
    let status = withUnsafeBytes(of: address) { [descriptor] in
      connect(descriptor, $0.bindMemory(to: sockaddr.self).baseAddress, socklen_t($0.count))
    }
    guard status == 0 else { return nil }
    var timeout = timeval(tv_sec: Int(HeadlessXServer.patience), tv_usec: 0)
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, socklen_t(MemoryLayout<timeval>.size))
  }

  deinit { close(descriptor) }

  func agreeOnVersion() throws {
    try send(.version, body: bytes(of: [1, 1] as [UInt16]))
    try receive(byteCount: 12)
  }

  /// `x` and `y` run from 0 to 1 across the screen. Returns once the server has taken the event.
  func touch(_ phase: Phase, finger: Int, x: Double, y: Double) throws {
    let hasUnacceleratedValues: UInt32 = 0
    let maskOfAxesAndPadding: [UInt8] = [0b11] + Array(repeating: 0, count: 11)
    var axes = Array(repeating: 0.0, count: Self.axisValueCount)
    axes[0] = x * Self.axisRange
    axes[1] = y * Self.axisRange
    let header = bytes(of: [UInt32(finger), phase.rawValue, hasUnacceleratedValues])
    try send(.touch, body: header + maskOfAxesAndPadding + bytes(of: axes))
    try send(.waitForSync, body: [])
    try receive(byteCount: 8)
  }

  private func bytes(of values: [some BitwiseCopyable]) -> [UInt8] {
    values.withUnsafeBytes { Array($0) }
  }

  private func send(_ message: Message, body: [UInt8]) throws {
    let packet = bytes(of: [UInt32(8 + body.count), message.rawValue]) + body
    guard Glibc.send(descriptor, packet, packet.count, Int32(MSG_NOSIGNAL)) == packet.count
    else { throw XServerError("Xorg closed the touch socket") }
  }

  private func receive(byteCount: Int) throws {
    var reply = [UInt8](repeating: 0, count: byteCount)
    var received: Int
    repeat {
      received = recv(descriptor, &reply, byteCount, Int32(MSG_WAITALL))
    } while received < 0 && errno == EINTR
    guard received == byteCount else { throw XServerError("Xorg didn't answer a touch") }
  }
}
