import CPlayer
import Imaging
import Posix

/// Makes posters, and keeps the clip that is playing open between requests.
final class ClipServer {
  private var version: FileVersion?
  private var frames: FrameReader?
  private var sound: SoundReader?

  init() { av_log_set_level(AV_LOG_QUIET) }

  /// A poster is the first frame, so that nothing jumps when the video starts.
  func renderPoster(_ order: RenderOrder, of file: OpenFile) throws(PictureError) -> Rendering {
    let container = try Container(file)
    let decoder = try StreamDecoder(container, stream: container.video, threadCount: 1)
    guard let frame = decoder.firstFrameAlone() else { throw container.fault }
    let size: PixelSize = try order.plan(for: container.info).whole
    return Rendering(
      info: container.info,
      bitmap: try FrameConverter(orientation: container.orientation).bitmap(of: frame, size: size))
  }

  func answer(_ request: ClipRequest, file: OpenFile?) throws(PictureError) -> HelperAnswer {
    if request == .close || file?.version != version {
      (frames, sound, version) = (nil, nil, file?.version)
      fv_return_free_memory()
    }
    guard let file else { return HelperAnswer() }
    func frameReader() throws(PictureError) -> FrameReader {
      if let frames { return frames }
      let opened = try FrameReader(Container(file))
      frames = opened
      return opened
    }
    switch request {
    case .describe:
      let container: Container = try frameReader().container
      return HelperAnswer(
        info: container.info, records: container.date.map { [Array($0.utf8)] } ?? [])
    case .frame(let order):
      let reader: FrameReader = try frameReader()
      let (bitmap, span) = try reader.read(order)
      return HelperAnswer(info: reader.container.info, bitmap: bitmap, records: [span.record])
    case .sound(let samples):
      if sound == nil { sound = try SoundReader(Container(file)) }
      return HelperAnswer(records: [sound?.read(samples) ?? []])
    case .close: return HelperAnswer()
    }
  }
}
