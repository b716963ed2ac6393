import Posix

/// What the program and a helper agree on, apart from the messages. Each of those starts with its
/// length, in 8 bytes. Before a request's length come 8 more: the length of its whole file if the
/// descriptor has only the beginning, and else 0.
package enum HelperProtocol {
  /// The helper's descriptors: a socket for messages, and the shared memory for pixels.
  package static let socket: Int32 = 0
  package static let pixels: Int32 = 3
  package static let messageByteLimit: Int = 8 << 20
  /// In place of a reply's length: the helper needs bytes of such a file. An offset and a count
  /// follow, and the program sends just those bytes.
  package static let needsBytes: Int = 0
  package static let neededByteLimit: Int = 1 << 20
  /// The status with which a helper ends on reaching its memory cap.
  package static let memoryStatus: Int32 = 3
}

/// Which halves of the sandbox the kernel gave a helper.
package struct Confinement: Equatable, Sendable {
  package var hasLandlock: Bool
  package var hasSeccomp: Bool

  package init(hasLandlock: Bool, hasSeccomp: Bool) {
    self.hasLandlock = hasLandlock
    self.hasSeccomp = hasSeccomp
  }

  package var summary: String {
    switch (hasLandlock, hasSeccomp) {
    case (true, true): "Landlock and seccomp"
    case (true, false): "Landlock only, since this kernel lacks seccomp filters"
    case (false, true): "seccomp only, since this kernel lacks Landlock"
    case (false, false): "none, since this kernel lacks Landlock and seccomp filters"
    }
  }
}

/// What a helper answers.
package struct HelperReply: Equatable, Sendable {
  package var confinement: Confinement
  package var failure: PictureError?
  package var info: PictureInfo?
  /// Of the pixels that lie at the start of the shared memory.
  package var size: PixelSize?
  package var isOpaque: Bool = false
  package var coding: Bitmap.Coding = .rgb
  /// Whatever else was asked for.
  package var records: [[UInt8]] = []

  package init(confinement: Confinement) { self.confinement = confinement }

  /// The helper has parsed a stranger's file, so its answer is checked like one.
  package init(decoding bytes: [UInt8], to request: HelperRequest) throws(ByteReader.Malformed) {
    var reader = ByteReader(bytes)
    confinement = Confinement(hasLandlock: try reader.flag(), hasSeccomp: try reader.flag())
    failure = try reader.flag() ? try reader.choice(of: PictureError.ofDecoders) : nil
    info = try reader.flag() ? try PictureInfo(from: &reader) : nil
    size = try reader.flag() ? try PixelSize(ofBitmapFrom: &reader) : nil
    isOpaque = try reader.flag()
    coding = try reader.choice(of: Bitmap.Coding.allCases)
    records = try reader.runs()
    guard failure == nil ? suits(request) : size == nil, coding == .rgb || request.takesPlanes
    else { throw ByteReader.Malformed() }
  }

  package var encoded: [UInt8] {
    var writer = ByteWriter()
    writer.put(confinement.hasLandlock ? 1 : 0, confinement.hasSeccomp ? 1 : 0)
    writer.put(failure == nil ? 0 : 1)
    if let failure { writer.put(PictureError.ofDecoders.firstIndex(of: failure) ?? 0) }
    writer.put(info == nil ? 0 : 1)
    info?.write(to: &writer)
    writer.put(size == nil ? 0 : 1)
    if let size { writer.put(size.width, size.height) }
    writer.put(isOpaque ? 1 : 0, coding.rawValue)
    writer.put(runs: records)
    return writer.bytes
  }

  /// Whether it has the very size that was asked for, or for a preview, no more than any has.
  private func suits(_ request: HelperRequest) -> Bool {
    switch request {
    case .render(_, _, .miniature): info != nil && size == nil
    case .render(.preview, _, _), .embeddedPreview:
      info != nil && size?.pixelCount ?? 0 <= Limits.previewPixelCount
    case .render(let order, _, _):
      size != nil && size == info.flatMap { try? order.plan(for: $0).region.size }
    case .unpackThumbnail(_, let wanted, let packing):
      size == (packing == .miniature ? nil : wanted)
    case .unpackMiniatures(let jpegs, let side):
      size == PixelSize(width: side, height: side * jpegs.count)
    case .clip(.describe): info?.duration != nil && size == nil
    case .clip(.frame(let order)):
      size != nil && size == info.flatMap { try? order.fit.size(for: $0) }
        && FrameSpan(record: records.first) != nil
    case .clip(.sound(let samples)):
      size == nil && records.count == 1 && records[0].count <= samples.count * Sound.bytesPerSample
        && records[0].count.isMultiple(of: Sound.bytesPerSample)
    case .editSidecar: size == nil && records.count == 1 && !records[0].isEmpty
    case .embeddedMiniature, .inflate, .readXMP, .clip(.close): size == nil
    }
  }
}

extension HelperRequest {
  fileprivate var takesPlanes: Bool {
    if case .clip(.frame(let order)) = self { order.fit.isForGPU } else { false }
  }
}
