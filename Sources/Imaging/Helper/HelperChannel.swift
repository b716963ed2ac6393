import Glibc
import Posix

/// One end of the socket between the program and its helper. Each message starts with its length.
package final class HelperChannel: Sendable {
  private static let messageByteLimit: Int = 8 << 20
  /// How often a wait looks up to see whether it should give up.
  private static let glanceMilliseconds: Int32 = 50
  /// Starting a new helper has a price, so unwanted work gets this long to finish by itself.
  private static let graceSeconds: Double = 0.5

  private let descriptor: Int32

  /// Takes the descriptor over.
  package init(descriptor: Int32) { self.descriptor = descriptor }

  deinit { close(descriptor) }

  /// Sends a request and waits for its answer. Throws when the helper can no longer be used.
  package func exchange(_ request: HelperRequest, limit: TimeLimit) throws(PictureError) -> Result<
    Rendering, PictureError
  > {
    try send(message: request.encoded)
    let message: [UInt8] = try receiveMessage(limit: limit)
    switch try? HelperReply(decoding: message) {
    case nil: throw .helperCrashed
    case .failure(let error): return .failure(error)
    case .noPixels(let info): return .success(Rendering(info: info, bitmap: nil))
    case .pixels(let info, let size, let isOpaque):
      let bitmap: Bitmap = try .allocate(size, isOpaque: isOpaque)
      try receive(into: bitmap.pixels, count: bitmap.byteCount, limit: limit)
      return .success(Rendering(info: info, bitmap: bitmap))
    }
  }

  /// The helper's side: answers requests until the program goes away.
  package func serve(_ answer: (HelperRequest) -> Result<Rendering, PictureError>) {
    while let message = try? receiveMessage(limit: nil),
      let request = try? HelperRequest(decoding: message)
    {
      guard (try? send(answer(request))) != nil else { return }
    }
  }

  private func send(_ result: Result<Rendering, PictureError>) throws(PictureError) {
    switch result {
    case .failure(let error):
      try send(message: HelperReply.failure(error).encoded)
    case .success(let rendering):
      guard let bitmap = rendering.bitmap else {
        return try send(message: HelperReply.noPixels(rendering.info).encoded)
      }
      let reply: HelperReply = .pixels(rendering.info, size: bitmap.size, isOpaque: bitmap.isOpaque)
      try send(message: reply.encoded)
      defer { withExtendedLifetime(bitmap) {} }
      try send(bitmap.pixels, count: bitmap.byteCount)
    }
  }

  private func send(message: [UInt8]) throws(PictureError) {
    var writer = ByteWriter()
    writer.put(run: message)
    try send(writer.bytes, count: writer.bytes.count)
  }

  private func send(_ bytes: UnsafeRawPointer, count: Int) throws(PictureError) {
    var sent = 0
    while sent < count {
      let step: Int = Glibc.send(descriptor, bytes + sent, count - sent, Int32(MSG_NOSIGNAL))
      if step > 0 { sent += step } else if errno != EINTR { throw .helperCrashed }
    }
  }

  private func receiveMessage(limit: TimeLimit?) throws(PictureError) -> [UInt8] {
    var length: Int64 = 0
    try receive(into: &length, count: 8, limit: limit)
    guard (1...Self.messageByteLimit).contains(Int(length)) else { throw .helperCrashed }
    var message = [UInt8](repeating: 0, count: Int(length))
    try receive(into: &message, count: Int(length), limit: limit)
    return message
  }

  private func receive(into bytes: UnsafeMutableRawPointer, count: Int, limit: TimeLimit?)
    throws(PictureError)
  {
    var received = 0
    while received < count {
      if let limit { try waitForInput(limit) }
      let step: Int = read(descriptor, bytes + received, count - received)
      if step > 0 { received += step } else if step == 0 || errno != EINTR { throw .helperCrashed }
    }
  }

  private func waitForInput(_ limit: TimeLimit) throws(PictureError) {
    var watched = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    while poll(&watched, 1, Self.glanceMilliseconds) <= 0 {
      guard let reason = limit.reasonToStop else { continue }
      if reason == .timedOut || limit.elapsedSeconds > Self.graceSeconds { throw reason }
    }
  }
}
