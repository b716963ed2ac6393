import CPlayer
import Decoding
import Imaging
import Posix

struct DecodedTile: Sendable {
  /// Without what reaches past the picture.
  let bitmap: Bitmap
  /// What its video stream says of the colours.
  let space: ColourSpace
}

/// Decodes a HEIC's tiles one after another, and shrinks each before its colours are worked out.
final class TileDecoder {
  /// From this reduction on, the filters that smooth blocks' edges change nothing that can be seen.
  private static let unfilteredDivisor: Int = 8
  private static let formats: [AVPixelFormat] = [AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUV420P10LE]

  private let picture: HEVCPicture
  private let file: OpenFile
  private let divisor: Int
  private let threadCount: Int
  private var context: UnsafeMutablePointer<AVCodecContext>?
  private var configuration: Range<Int>?

  init(_ picture: HEVCPicture, in file: OpenFile, divisor: Int, threadCount: Int) {
    (self.picture, self.file, self.divisor, self.threadCount) = (
      picture, file, divisor, threadCount
    )
  }

  deinit { avcodec_free_context(&context) }

  func tile(column: Int, row: Int) throws(PictureError) -> DecodedTile {
    let frame: Frame = try frame(of: picture.tiles[row * picture.columnCount + column])
    let full: PixelSize = picture.tileSize
    guard frame.size == full, Self.formats.contains(FrameColours.withoutRange(frame.format)),
      picture.codes != nil || !isDeepTransfer(Int(frame.pointer.pointee.color_trc.rawValue))
    else {
      throw .unsupported
    }
    let used = PixelSize(
      width: min(full.width, picture.storedSize.width - column * full.width),
      height: min(full.height, picture.storedSize.height - row * full.height))
    let size: PixelSize = used.divided(by: divisor)
    let planes = try Frame(
      size: size, format: divisor == 1 ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUV444P)
    for plane: Int32 in 0..<3 {
      let source: PixelSize = plane == 0 ? used : used.divided(by: 2)
      let side = Int32(plane == 0 ? divisor : max(1, divisor / 2))
      guard
        fv_shrink_plane(
          frame.pointer, plane, Int32(source.width), Int32(source.height), side, planes.pointer)
      else { throw .outOfMemory }
    }
    let bitmap: Bitmap = try .allocate(size, isOpaque: true, isCleared: false)
    fv_planes_to_pixels(planes.pointer, try matrix(of: frame), bitmap.pixels)
    let tags: AVFrame = frame.pointer.pointee
    return DecodedTile(
      bitmap: bitmap,
      space: .coded(
        primaries: Int(tags.color_primaries.rawValue), transfer: Int(tags.color_trc.rawValue)))
  }

  /// The container's word counts before the stream's. Where neither has one, it is JPEG's.
  private func matrix(of frame: Frame) throws(PictureError) -> fv_yuv_matrix {
    let tags: AVFrame = frame.pointer.pointee
    let space: AVColorSpace =
      picture.codes.map { AVColorSpace(UInt32($0.matrix)) } ?? tags.colorspace
    guard
      let shares = space == AVCOL_SPC_UNSPECIFIED
        ? FrameColours.bt601 : FrameColours.shares(of: space)
    else { throw .unsupported }
    return fv_yuv_matrix(
      red: shares.red, blue: shares.blue,
      is_full_range: picture.codes?.isFullRange ?? (tags.color_range == AVCOL_RANGE_JPEG))
  }

  private func frame(of tile: HEVCPicture.Tile) throws(PictureError) -> Frame {
    if exchange(&configuration, with: tile.configuration) != tile.configuration {
      try open(with: file.read(at: tile.configuration.lowerBound, count: tile.configuration.count))
    }
    let packet = try Packet(file.read(at: tile.slices.lowerBound, count: tile.slices.count))
    let frame = Frame()
    defer { avcodec_flush_buffers(context) }
    guard avcodec_send_packet(context, packet.pointer) == 0, avcodec_send_packet(context, nil) == 0,
      avcodec_receive_frame(context, frame.pointer) == 0
    else { throw .damaged }
    return frame
  }

  private func open(with configuration: [UInt8]) throws(PictureError) {
    avcodec_free_context(&context)
    let codec: UnsafePointer<AVCodec>? = avcodec_find_decoder(AV_CODEC_ID_HEVC)
    context = avcodec_alloc_context3(codec)
    guard let context,
      let copy = av_mallocz(configuration.count + Int(AV_INPUT_BUFFER_PADDING_SIZE))
    else { throw .outOfMemory }
    copy.copyMemory(from: configuration, byteCount: configuration.count)
    context.pointee.extradata = copy.assumingMemoryBound(to: UInt8.self)
    context.pointee.extradata_size = Int32(configuration.count)
    (context.pointee.thread_count, context.pointee.thread_type) = (
      Int32(threadCount), FF_THREAD_SLICE
    )
    context.pointee.max_pixels = Int64(Limits.bitmapPixelCount)
    context.pointee.err_recognition = AV_EF_EXPLODE
    if divisor >= Self.unfilteredDivisor { context.pointee.skip_loop_filter = AVDISCARD_ALL }
    guard codec != nil, avcodec_open2(context, codec, nil) == 0 else { throw .unsupported }
  }
}
