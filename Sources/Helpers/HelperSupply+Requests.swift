import Imaging
import Posix

/// What helpers can be asked. All of it blocks.
extension HelperSupply {
  /// For work that takes milliseconds, unless a file was made to stall it.
  static let briefSeconds: Double = 30

  package func render(
    _ order: RenderOrder, of file: OpenFile, as format: PictureFormat, isPacked: Bool = false,
    limit: TimeLimit
  ) throws(PictureError) -> Rendering {
    let answer: HelperAnswer = try ask(
      toRender: order, of: file, as: format, packing: isPacked ? .thumbnail : .none, limit: limit)
    guard let info = answer.info else { throw .helperCrashed }
    return Rendering(info: info, bitmap: answer.bitmap, packed: answer.records.first)
  }

  /// A JPEG's own small copy, if it has one that fits.
  package func embeddedPreview(of file: OpenFile, isForScreen: Bool, limit: TimeLimit)
    throws(PictureError) -> Bitmap?
  {
    try ask(
      .embeddedPreview(isForScreen: isForScreen), file: file,
      expectedBytes: isForScreen ? 16 << 20 : 0, limit: limit
    ).bitmap
  }

  package func unpack(thumbnail: [UInt8], to size: PixelSize) throws(PictureError) -> Bitmap? {
    try askBriefly(
      .unpackThumbnail(thumbnail, to: size, .none),
      expectedBytes: 4 * size.pixelCount + 3 * thumbnail.count
    ).bitmap
  }

  // MARK: For the index

  /// With the picture's size. Nil for a preview that the file lacks.
  package func miniature(
    from order: RenderOrder, of file: OpenFile, as format: PictureFormat, limit: TimeLimit
  ) throws(PictureError) -> (size: PixelSize, miniature: Miniature)? {
    let answer: HelperAnswer = try ask(
      toRender: order, of: file, as: format, packing: .miniature, limit: limit)
    guard let info = answer.info else { return nil }
    return Miniature(records: answer.records).map { (info.size, $0) }
  }

  package func miniature(fromThumbnail thumbnail: [UInt8], at size: PixelSize) throws(PictureError)
    -> Miniature?
  {
    Miniature(records: try askBriefly(.unpackThumbnail(thumbnail, to: size, .miniature)).records)
  }

  /// From a JPEG's EXIF thumbnail. Nil when it has none, or one that shows something else.
  package func miniature(embeddedIn file: OpenFile) throws(PictureError) -> Miniature? {
    Miniature(records: try askBriefly(.embeddedMiniature, file: file).records)
  }

  /// Calls `body` with the place and the pixels of each that isn't damaged.
  package func unpack(
    miniatures jpegs: [[UInt8]], side: Int, body: (Int, UnsafeBufferPointer<UInt32>) -> Void
  ) throws(PictureError) {
    guard !jpegs.isEmpty, let column = try askBriefly(.unpackMiniatures(jpegs, side: side)).bitmap
    else { return }
    defer { withExtendedLifetime(column) {} }
    for place in jpegs.indices where column.pixels[place * side * side] != 0 {
      body(
        place, UnsafeBufferPointer(start: column.pixels + place * side * side, count: side * side))
    }
  }

  package func inflate(_ bytes: [UInt8]) throws(PictureError) -> [UInt8] {
    try askBriefly(.inflate(bytes)).records.first ?? []
  }

  package func readXMP(_ packet: [UInt8]) throws(PictureError) -> XMP {
    XMP(records: packet.isEmpty ? [] : try askBriefly(.readXMP(packet)).records)
  }

  /// The whole sidecar as it is to be saved.
  package func carryOut(_ edit: SidecarEdit) throws(PictureError) -> [UInt8] {
    try askBriefly(.editSidecar(edit), expectedBytes: 16 * edit.packet.count).records[0]
  }

  /// When a video was made, as its container writes that.
  package func date(ofVideo file: OpenFile) throws(PictureError) -> String? {
    let clip = HeldClip(file, helpers: self) { true }
    return try clip.ask(.describe).records.first.map {
      String(decoding: $0.prefix(64), as: UTF8.self)
    }
  }

  /// libav has the first try at a HEIC of a phone's kind, and libheif the last word.
  private func ask(
    toRender order: RenderOrder, of file: OpenFile, as format: PictureFormat,
    packing: HelperRequest.Packing, limit: TimeLimit
  ) throws(PictureError) -> HelperAnswer {
    let request: HelperRequest = .render(order, format, packing)
    if format == .heif, let photo = HEVCPhoto(FileWindow(file)) {
      do {
        return try ask(
          request, of: .player, file: file,
          expectedBytes: MemoryEstimate.bytes(for: order, of: photo), limit: limit)
      } catch {
        if [.abandoned, .timedOut, .noSuchPart].contains(error) { throw error }
      }
    }
    return try ask(
      request, file: file, expectedBytes: MemoryEstimate.bytes(for: order, of: file, as: format),
      limit: limit)
  }

  private func askBriefly(_ request: HelperRequest, file: OpenFile? = nil, expectedBytes: Int = 0)
    throws(PictureError) -> HelperAnswer
  {
    try ask(
      request, file: file, expectedBytes: expectedBytes,
      limit: TimeLimit(seconds: Self.briefSeconds))
  }
}
