import Imaging
import Posix

/// Carries out each kind of request.
package struct RequestServer {
  package typealias Renderer = (RenderOrder, OpenFile, PictureFormat) throws(PictureError) ->
    Rendering

  package typealias ClipReader = (ClipRequest, OpenFile?) throws(PictureError) -> HelperAnswer

  package typealias SidecarEditor = (SidecarEdit) throws(PictureError) -> [UInt8]

  private let renderOtherFormat: Renderer
  private let editSidecar: SidecarEditor?
  private let readClip: ClipReader?

  /// The renderer is for every format but JPEG.
  package init(
    readClip: ClipReader? = nil, editSidecar: SidecarEditor? = nil,
    renderOtherFormat: @escaping Renderer
  ) {
    self.editSidecar = editSidecar
    self.readClip = readClip
    self.renderOtherFormat = renderOtherFormat
  }

  package func answer(_ request: HelperRequest, file: OpenFile?) throws(PictureError)
    -> HelperAnswer
  {
    func picture() throws(PictureError) -> OpenFile {
      guard let file else { throw .damaged }
      return file
    }
    switch request {
    case .render(let order, let format, let packing):
      var made: Rendering =
        format == .jpeg
        ? try JPEGReader(picture()).render(order) : try renderOtherFormat(order, picture(), format)
      made.info.holdsClip = try picture().embeddedClip != nil
      return try pack(HelperAnswer(info: made.info, bitmap: made.bitmap), as: packing)
    case .embeddedPreview(let isForScreen):
      let reader = try JPEGReader(picture())
      return HelperAnswer(
        info: reader.info,
        bitmap: EmbeddedPreview.read(from: try picture(), of: reader, forScreen: isForScreen))
    case .embeddedMiniature:
      let miniature = try Miniature(embeddedIn: picture(), of: JPEGReader(picture()))
      return HelperAnswer(records: miniature?.records ?? [])
    case .unpackThumbnail(let jpeg, let size, let packing):
      return try pack(HelperAnswer(bitmap: PackedThumbnail.unpack(jpeg, to: size)), as: packing)
    case .unpackMiniatures(let jpegs, let side):
      return HelperAnswer(bitmap: try Miniature.unpack(jpegs, side: side))
    case .clip(let request):
      guard let readClip else { throw .unsupported }
      return try readClip(request, file)
    case .editSidecar(let edit):
      guard let editSidecar else { throw .unsupported }
      return HelperAnswer(records: [try editSidecar(edit)])
    case .inflate(let bytes): return HelperAnswer(records: [bytes.inflated])
    case .readXMP(let packet): return HelperAnswer(records: XMPReader.records(in: packet))
    }
  }

  private func pack(_ plain: HelperAnswer, as packing: HelperRequest.Packing) throws(PictureError)
    -> HelperAnswer
  {
    guard let bitmap = plain.bitmap else { return plain }
    switch packing {
    case .none: return plain
    case .thumbnail:
      return HelperAnswer(info: plain.info, bitmap: bitmap, records: [PackedThumbnail.pack(bitmap)])
    case .miniature:
      return HelperAnswer(info: plain.info, records: try Miniature(of: bitmap).records)
    }
  }
}
