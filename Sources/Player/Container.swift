import CPlayer
import Decoding
import Imaging
import Posix

/// An open video, or the clip in a motion photo. Times are microseconds from the first picture's.
final class Container {
  typealias Stream = UnsafeMutablePointer<AVStream>

  /// The others include playlists, which would open other files.
  private static let allowedFormats: String = "mov,matroska,avi,mpegts,mpeg"
  private static let microsecond: AVRational = AVRational(num: 1, den: 1_000_000)
  /// Width over height of a pixel, beyond which the number is a mistake.
  private static let pixelShapes: ClosedRange<Double> = 0.1...10

  private static let largestWithOblongPixels: Int = 1440 * 1080
  /// Packets within which the first picture comes.
  private static let reorderingLimit: Int = 8
  /// Microseconds of sound before the first picture that are left out.
  private static let longestLeadIn: Int = 500_000

  let file: OpenFile
  let context: UnsafeMutablePointer<AVFormatContext>
  let video: Stream
  let audio: Stream?
  private(set) var info: PictureInfo = PictureInfo(size: PixelSize(width: 1, height: 1))
  private let bytes: ByteRange
  private var origin: Int64 = 0
  /// Read to find the origin, and not yet handed out.
  private var peeked: ArraySlice<Packet> = []

  init(_ file: OpenFile) throws(PictureError) {
    self.file = file
    bytes = ByteRange(file.embeddedClip ?? 0..<file.byteCount, of: file)
    var opening: UnsafeMutablePointer<AVFormatContext>? = avformat_alloc_context()
    opening?.pointee.pb = bytes.context
    opening?.pointee.format_whitelist = av_strdup(Self.allowedFormats)
    opening?.pointee.protocol_whitelist = av_strdup("")
    opening?.pointee.fps_probe_size = 0
    guard avformat_open_input(&opening, nil, nil, nil) == 0, let opened = opening else {
      throw Self.fault(of: file)
    }
    if Self.needsProbing(opened) { avformat_find_stream_info(opened, nil) }
    guard let video = Self.stream(AVMEDIA_TYPE_VIDEO, in: opened) else {
      let hasSound: Bool = Self.stream(AVMEDIA_TYPE_AUDIO, in: opened) != nil
      avformat_close_input(&opening)
      throw hasSound ? .onlySound : Self.fault(of: file)
    }
    (context, self.video, audio) = (opened, video, Self.stream(AVMEDIA_TYPE_AUDIO, in: opened))
    origin = Int64(findOrigin())
    try describe()
  }

  deinit {
    var closing: UnsafeMutablePointer<AVFormatContext>? = context
    avformat_close_input(&closing)
  }

  /// What to say when no picture comes of it.
  var fault: PictureError { Self.fault(of: file) }

  /// Whether a packet is sure to be a whole picture, and not one of its fields.
  var hasWholePackets: Bool {
    video.pointee.codecpar.pointee.field_order.rawValue <= AV_FIELD_PROGRESSIVE.rawValue
      && Self.isMovie(context)
  }

  /// In an MPG, a seek lands inside a frame, whose remains take the next one's time. All are then late
  /// until one has a time of its own.
  var misdatesAfterSeeking: Bool { String(cString: context.pointee.iformat.pointee.name) == "mpeg" }

  /// From the matrix, whose first two rows say where the stored axes point.
  var orientation: Orientation {
    guard let matrix = fv_display_matrix(video) else { return .upright }
    guard matrix[1].magnitude > matrix[0].magnitude else {
      return Orientation(exif: matrix[0] < 0 ? (matrix[4] < 0 ? 3 : 2) : (matrix[4] < 0 ? 4 : 1))
    }
    return Orientation(exif: matrix[1] < 0 ? (matrix[3] < 0 ? 7 : 8) : (matrix[3] < 0 ? 6 : 5))
  }

  var date: String? {
    let keys: [String] = [MovieTags.Key.creationDate.rawValue, "creation_time", "date"]
    return keys.compactMap { (key: String) in av_dict_get(context.pointee.metadata, key, nil, 0) }
      .map { String(cString: $0.pointee.value) }.first
  }

  func time(of stamp: Int64, in stream: Stream) -> Int? {
    guard stamp != FV_NO_TIME else { return nil }
    let time: Int = Int(av_rescale_q(stamp, stream.pointee.time_base, Self.microsecond) &- origin)
    return time.magnitude < Limits.clipMicroseconds ? time : nil
  }

  /// 0 for one that makes no sense.
  func length(of ticks: Int64, in stream: Stream) -> Int {
    let length = Int(av_rescale_q(ticks, stream.pointee.time_base, Self.microsecond))
    return (0...Limits.clipMicroseconds).contains(length) ? length : 0
  }

  /// Spares reading the others. Without an MP4's index, seeking needs the pictures' packets.
  func readOnly(_ stream: Stream) {
    for index in 0..<Int(context.pointee.nb_streams) {
      guard let other = context.pointee.streams[index], other != stream,
        other != video || Self.isMovie(context)
      else { continue }
      other.pointee.discard = AVDISCARD_ALL
    }
  }

  /// Of any stream. Nil at the end.
  func nextPacket() -> Packet? { peeked.popFirst() ?? Packet(readingFrom: context) }

  /// To a key frame before that time, or near it.
  func seek(to time: Int) -> Bool {
    peeked = []
    let stamp: Int64 = av_rescale_q(
      Int64(time) &+ origin, Self.microsecond, video.pointee.time_base)
    return av_seek_frame(context, video.pointee.index, stamp, AVSEEK_FLAG_BACKWARD) >= 0
  }

  /// The time of the first picture, unless the sound begins long before it.
  private func findOrigin() -> Int {
    var starts: [Int] = time(of: video.pointee.start_time, in: video).map { [$0] } ?? []
    // A camcorder's first pictures come after the key frame that they are shown before.
    let needed: Int = Self.isMovie(context) && !starts.isEmpty ? 0 : Self.reorderingLimit
    while starts.count < needed, peeked.count < 64 * needed,
      let packet = Packet(readingFrom: context)
    {
      peeked.append(packet)
      guard packet.isOf(video), packet.flags & AV_PKT_FLAG_DISCARD == 0 else { continue }
      starts.append(time(of: packet.stamp, in: video) ?? starts.first ?? 0)
    }
    let (pictures, sound) = (
      starts.min() ?? 0, audio.flatMap { time(of: $0.pointee.start_time, in: $0) }
    )
    return sound.flatMap { pictures - $0 > Self.longestLeadIn ? $0 : nil } ?? pictures
  }

  private func describe() throws(PictureError) {
    let coded: UnsafeMutablePointer<AVCodecParameters> = video.pointee.codecpar
    guard avcodec_find_decoder(coded.pointee.codec_id) != nil else { throw .unsupportedVideo }
    var size = PixelSize(width: Int(coded.pointee.width), height: Int(coded.pointee.height))
    try Limits.check(size, isStreamed: false)
    let pixelShape: Double = av_q2d(av_guess_sample_aspect_ratio(context, video, nil))
    if Self.pixelShapes.contains(pixelShape) {
      size.width = max(1, Int((Double(size.width) * pixelShape).rounded()))
    }
    try Limits.check(size, isStreamed: false)
    info = PictureInfo(size: orientation.turn(size))
    info.hasSound =
      audio.flatMap { avcodec_find_decoder($0.pointee.codecpar.pointee.codec_id) } != nil
    info.duration = max(1, statedDuration ?? measureEnd(from: 0))
  }

  private var statedDuration: Int? {
    let whole = Int(context.pointee.duration)
    let start: Int64 =
      context.pointee.start_time == FV_NO_TIME ? origin : context.pointee.start_time
    let streams: Int? = [video, audio].compactMap { $0 }.map {
      (time(of: $0.pointee.start_time, in: $0) ?? -Int(origin))
        + length(of: $0.pointee.duration, in: $0)
    }.max()
    // A recording in fragments states the length of its first one.
    return [Self.isMovie(context) ? streams : nil, whole > 0 ? whole &+ Int(start &- origin) : nil]
      .compactMap { $0 }.first { (1...Limits.clipMicroseconds).contains($0) }
  }

  /// Where the pictures and the sound end, whatever the header says. It reads the file from that time
  /// on, and goes back there.
  func measureEnd(from start: Int) -> Int {
    var end = 0
    if start > 0 { _ = seek(to: start) }
    while let packet = nextPacket() {
      guard let stream = [video, audio].compactMap({ $0 }).first(where: packet.isOf),
        let time = time(of: packet.stamp, in: stream)
      else { continue }
      end = max(end, time + length(of: packet.pointer.pointee.duration, in: stream))
    }
    _ = seek(to: start)
    return min(end, Limits.clipMicroseconds)
  }

  /// Probing decodes a frame, which triples the cost of a poster, and an MP4's index mostly says
  /// enough. It lacks the size for old codecs, and may lack the shape of the pixels.
  private static func needsProbing(_ context: UnsafeMutablePointer<AVFormatContext>) -> Bool {
    guard isMovie(context), let video = stream(AVMEDIA_TYPE_VIDEO, in: context)?.pointee else {
      return true
    }
    let pixelCount: Int = Int(video.codecpar.pointee.width) * Int(video.codecpar.pointee.height)
    return pixelCount == 0
      || (video.sample_aspect_ratio.num == 0 && pixelCount <= largestWithOblongPixels)
  }

  private static func isMovie(_ context: UnsafeMutablePointer<AVFormatContext>) -> Bool {
    String(cString: context.pointee.iformat.pointee.name).hasPrefix("mov,")
  }

  private static func fault(of file: OpenFile) -> PictureError {
    PictureFormat.video.completeness(of: file) == .noSignOfLoss ? .damaged : .incomplete
  }

  /// Of those that can be decoded, the one that is marked as the default, or else the first. Cover
  /// art doesn't count.
  private static func stream(_ type: AVMediaType, in context: UnsafeMutablePointer<AVFormatContext>)
    -> Stream?
  {
    func rank(_ stream: Stream) -> Int {
      (avcodec_find_decoder(stream.pointee.codecpar.pointee.codec_id) == nil ? 2 : 0)
        + (stream.pointee.disposition & AV_DISPOSITION_DEFAULT == 0 ? 1 : 0)
    }
    return (0..<Int(context.pointee.nb_streams)).compactMap { context.pointee.streams[$0] }
      .filter {
        $0.pointee.codecpar.pointee.codec_type == type
          && $0.pointee.disposition & AV_DISPOSITION_ATTACHED_PIC == 0
      }
      .min { rank($0) < rank($1) }
  }
}
