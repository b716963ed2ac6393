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

  enum PinchPhase: UInt16 {
    case begin = 27
    case update = 28
    case end = 29
  }

  private enum Message: UInt32 {
    case version = 0
    case waitForSync = 1
    case motion = 2
    case touch = 6
    case pinch = 7
  }

  private static let axisRange = 65536.0
  /// An event carries 64 axes twice over, with and without acceleration.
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
    let axes = bytes(ofAxes: [0: x * Self.axisRange, 1: y * Self.axisRange])
    try play(.touch, body: bytes(of: [UInt32(finger), phase.rawValue]) + axes)
  }

  /// Moves the view right and down. A wheel's click is 120, and zero says that the fingers lifted.
  func scroll(x: Double = 0, y: Double = 0) throws {
    let isAbsoluteAndPadding: [UInt32] = [0, 0]
    try play(.motion, body: bytes(of: isAbsoluteAndPadding) + bytes(ofAxes: [2: x, 3: y]))
  }

  /// `scale` counts from the pinch's beginning.
  func pinch(_ phase: PinchPhase, scale: Double, isCancelled: Bool = false) throws {
    let header = bytes(of: [phase.rawValue, 2]) + bytes(of: [UInt32(isCancelled ? 1 : 0)])
    try play(.pinch, body: header + bytes(of: [0, 0, 0, 0, scale, 0]))
  }

  private func bytes(ofAxes axes: [Int: Double]) -> [UInt8] {
    let hasUnacceleratedValues: UInt32 = 0
    let mask = axes.keys.reduce(UInt32(0)) { $0 | 1 << $1 }
    return bytes(of: [hasUnacceleratedValues, mask, 0, 0])
      + bytes(of: (0..<Self.axisValueCount).map { axes[$0] ?? 0 })
  }

  private func play(_ message: Message, body: [UInt8]) throws {
    try send(message, body: body)
    try send(.waitForSync, body: [])
    try receive(byteCount: 8)
  }

  private func bytes(of values: [some BitwiseCopyable]) -> [UInt8] {
    values.withUnsafeBytes { Array($0) }
  }

  private func send(_ message: Message, body: [UInt8]) throws {
    let packet = bytes(of: [UInt32(8 + body.count), message.rawValue]) + body
    guard Glibc.send(descriptor, packet, packet.count, Int32(MSG_NOSIGNAL)) == packet.count
    else { throw XServerError("Xorg closed a device's socket") }
  }

  private func receive(byteCount: Int) throws {
    var reply = [UInt8](repeating: 0, count: byteCount)
    var received: Int
    repeat {
      received = recv(descriptor, &reply, byteCount, Int32(MSG_WAITALL))
    } while received < 0 && errno == EINTR
    guard received == byteCount else { throw XServerError("Xorg didn't answer a device") }
  }
}
