import CPlayer
import Decoding
import Imaging

/// What the numbers of a decoded picture mean, once they are three planes of luma and chroma.
struct FrameColours {
  /// The shares of red and of blue in luma.
  typealias Shares = (red: Double, blue: Double)

  static let bt601: Shares = (0.299, 0.114)
  private static let bt709: Shares = (0.2126, 0.0722)
  private static let bt2020: Shares = (0.2627, 0.0593)
  /// swscale would narrow the range of JPEG's formats.
  private static let jpegFormats: [(jpeg: AVPixelFormat, plain: AVPixelFormat)] = [
    (AV_PIX_FMT_YUVJ420P, AV_PIX_FMT_YUV420P), (AV_PIX_FMT_YUVJ422P, AV_PIX_FMT_YUV422P),
    (AV_PIX_FMT_YUVJ444P, AV_PIX_FMT_YUV444P), (AV_PIX_FMT_YUVJ440P, AV_PIX_FMT_YUV440P),
    (AV_PIX_FMT_YUVJ411P, AV_PIX_FMT_YUV411P),
  ]
  private static let widePrimaries: [AVColorPrimaries] = [
    AVCOL_PRI_BT2020, AVCOL_PRI_SMPTE431, AVCOL_PRI_SMPTE432,
  ]

  let matrix: fv_yuv_matrix
  /// Of the RGB that the matrix gives. As in browsers, the usual video curves count as sRGB's.
  let space: ColourSpace
  /// `rgb` where SDL has no such matrix, or the matrix isn't all.
  let coding: Bitmap.Coding

  init(of frame: Frame) {
    let tags: AVFrame = frame.pointer.pointee
    let layout: AVPixFmtDescriptor? = av_pix_fmt_desc_get(frame.format)?.pointee
    // swscale makes limited BT.601 of RGB, of palettes and of greys.
    let isConverted: Bool =
      layout.map { $0.nb_components < 3 || $0.flags & UInt64(AV_PIX_FMT_FLAG_RGB) != 0 } ?? true
    let isFull: Bool =
      !isConverted
      && (tags.color_range == AVCOL_RANGE_JPEG || Self.withoutRange(frame.format) != frame.format)
    let isDeep: Bool = isDeepTransfer(Int(tags.color_trc.rawValue))
    let isHighDefinition: Bool =
      min(tags.width, tags.height) > 576 || max(tags.width, tags.height) >= 1280
    // Where it doesn't say, high definition means BT.709.
    let shares: Shares =
      Self.shares(of: isConverted ? AVCOL_SPC_BT470BG : tags.colorspace)
      ?? (isDeep ? Self.bt2020 : isHighDefinition ? Self.bt709 : Self.bt601)
    matrix = fv_yuv_matrix(red: shares.red, blue: shares.blue, is_full_range: isFull)
    let primaries: AVColorPrimaries =
      isDeep && tags.color_primaries == AVCOL_PRI_UNSPECIFIED
      ? AVCOL_PRI_BT2020 : tags.color_primaries
    space =
      isDeep || Self.widePrimaries.contains(primaries)
      ? .coded(
        primaries: Int(primaries.rawValue),
        transfer: Int((isDeep ? tags.color_trc : AVCOL_TRC_BT709).rawValue)) : .sRGB
    coding =
      space != .sRGB
      ? .rgb
      : shares == Self.bt601
        ? (isFull ? .bt601FullRange : .bt601) : shares == Self.bt709 && !isFull ? .bt709 : .rgb
  }

  static func shares(of matrix: AVColorSpace) -> Shares? {
    switch matrix {
    case AVCOL_SPC_BT709, AVCOL_SPC_SMPTE240M: bt709
    case AVCOL_SPC_BT470BG, AVCOL_SPC_SMPTE170M, AVCOL_SPC_FCC: bt601
    case AVCOL_SPC_BT2020_NCL, AVCOL_SPC_BT2020_CL: bt2020
    default: nil
    }
  }

  static func withoutRange(_ format: AVPixelFormat) -> AVPixelFormat {
    jpegFormats.first { $0.jpeg == format }?.plain ?? format
  }
}
