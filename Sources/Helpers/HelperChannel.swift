import CLinux
import Glibc
import Imaging
import Posix

/// The program's end of the socket and of the memory that it shares with a helper.
final class HelperChannel: Sendable {
  /// Bytes. Shared memory up to this size keeps its pages for the next picture.
  private static let keptByteCount: Int = 2 << 20

  let socket: Int32
  let pixels: Int32
  private let kind: HelperKind

  /// Takes the descriptors over.
  init(socket: Int32, pixels: Int32, kind: HelperKind) {
    self.socket = socket
    self.pixels = pixels
    self.kind = kind
  }

  deinit {
    close(socket)
    close(pixels)
  }

  /// Sends a request and waits for its reply. Throws when the helper can no longer be used.
  func exchange(_ request: HelperRequest, file: OpenFile?, limit: TimeLimit) throws(PictureError)
    -> (reply: HelperReply, bitmap: Bitmap?)
  {
    var limit: TimeLimit = limit
    var writer = ByteWriter()
    writer.put(file?.supplier?.byteCount ?? 0)
    writer.put(run: request.encoded)
    try send(writer.bytes, file: file, limit: limit)
    var length: Int = try receiveNumber(upTo: HelperProtocol.messageByteLimit, limit: limit)
    while length == HelperProtocol.needsBytes {
      try supplyBytes(of: file, limit: &limit)
      length = try receiveNumber(upTo: HelperProtocol.messageByteLimit, limit: limit)
    }
    let message: [UInt8] = try receive(count: length, limit: limit)
    guard let reply = try? HelperReply(decoding: message, to: request) else { throw .helperCrashed }
    guard let size = reply.size else { return (reply, nil) }
    // A copy, so that the helper can neither change nor take away what is being drawn.
    let bitmap: Bitmap = try .allocate(
      size, isOpaque: reply.isOpaque, coding: reply.coding, isCleared: false)
    guard pread(pixels, bitmap.pixels, bitmap.byteCount, 0) == bitmap.byteCount else {
      throw .helperCrashed
    }
    if case .clip = request { return (reply, bitmap) }  // The next frame is close behind.
    if bitmap.byteCount > Self.keptByteCount { releasePixels() }
    return (reply, bitmap)
  }

  func releasePixels() { ftruncate(pixels, 0) }

  private func supplyBytes(of file: OpenFile?, limit: inout TimeLimit) throws(PictureError) {
    guard let file, file.supplier != nil else { throw .helperCrashed }
    let offset: Int = try receiveNumber(upTo: file.byteCount, limit: limit)
    let count: Int = try receiveNumber(
      upTo: min(HelperProtocol.neededByteLimit, file.byteCount - offset), limit: limit)
    let start: Double = Uptime.now
    let bytes: [UInt8]
    do { bytes = try file.fetch(at: offset, count: count) } catch { throw PictureError(error) }
    limit.excuse(Uptime.now - start)
    try send(bytes, file: nil, limit: limit)
  }

  private func receiveNumber(upTo highest: Int, limit: TimeLimit) throws(PictureError) -> Int {
    var reader = ByteReader(try receive(count: 8, limit: limit))
    guard let number = try? reader.number(in: 0...highest) else { throw .helperCrashed }
    return number
  }

  private func send(_ bytes: [UInt8], file: OpenFile?, limit: TimeLimit) throws(PictureError) {
    var sent = 0
    while sent < bytes.count {
      let step: Int = bytes[sent...].withUnsafeBytes {
        if let file, sent == 0 {
          fv_send_descriptor(socket, $0.baseAddress, $0.count, file.descriptor)
        } else {
          Glibc.send(socket, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
        }
      }
      guard step > 0 || errno == EAGAIN || errno == EINTR else { throw .helperCrashed }
      if step > 0 { sent += step } else { try wait(for: POLLOUT, limit: limit) }
    }
  }

  private func receive(count: Int, limit: TimeLimit) throws(PictureError) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    var received = 0
    while received < count {
      try wait(for: POLLIN, limit: limit)
      let step: Int = bytes[received...].withUnsafeMutableBytes {
        read(socket, $0.baseAddress, $0.count)
      }
      if step > 0 { received += step } else if step == 0 || errno != EINTR { throw .helperCrashed }
      if received < count, limit.isOverdue { throw .timedOut }
    }
    return bytes
  }

  private func wait(for event: Int32, limit: TimeLimit) throws(PictureError) {
    var watched = pollfd(fd: socket, events: Int16(event), revents: 0)
    while poll(&watched, 1, kind.glanceMilliseconds) <= 0 {
      guard let reason = limit.reasonToStop else { continue }
      if reason == .timedOut || limit.elapsedSeconds > kind.graceSeconds { throw reason }
    }
  }
}
