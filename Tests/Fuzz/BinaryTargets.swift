import CDecoding
import CImaging
import Decoding

@testable import Imaging
@testable import Library
@testable import Media
@testable import Model
@testable import Posix
@testable import Web

extension FuzzTarget {
  private static let box = PixelSize(width: 6, height: 6)
  private static let info = PictureInfo(
    size: PixelSize(width: 60, height: 40), frameDelays: [0.1, 0.25], playCount: 2)
  private static let requests: [HelperRequest] = [
    .render(.fitted(box), .png, .none), .render(.preview, .heif, .miniature),
    .render(.thumbnail(side: 9), .qoi, .thumbnail), .render(.frame(1, box), .gif, .none),
    .render(
      .sheet(TileBlock(level: -2, tiles: PixelRect(x: 1, y: 2, width: 3, height: 4))), .svg, .none),
    .render(.part(PixelRect(x: 1, y: 2, width: 3, height: 2), ofFitted: box), .jpeg, .none),
    .embeddedPreview(isForScreen: true), .embeddedMiniature, .unpackThumbnail([1], to: box, .none),
    .unpackMiniatures([[1], []], side: 16), .inflate([4]), .readXMP([5]), .clip(.describe),
    .clip(.sound(0..<4)),
    .clip(.frame(FrameOrder(time: 5, haste: .skipping, fit: FrameFit(box: box, isForGPU: true)))),
  ]

  private static var reply: HelperReply {
    var reply = HelperReply(confinement: Confinement(hasLandlock: true, hasSeccomp: true))
    (reply.info, reply.size, reply.records) = (info, PixelSize(width: 6, height: 4), [[1], []])
    return reply
  }

  /// What passes between the program and its helpers.
  static let messages = FuzzTarget(seeds: requests.map(\.encoded) + [reply.encoded]) { bytes in
    if let request = try? HelperRequest(decoding: bytes) {
      precondition((try? HelperRequest(decoding: request.encoded)) == request)
      if case .render(let order, _, _) = request { checkPlan(order, for: info) }
    }
    for request in requests {
      guard let reply = try? HelperReply(decoding: bytes, to: request) else { continue }
      precondition(reply.size?.pixelCount ?? 0 <= Limits.bitmapPixelCount)
      if let info = reply.info { checkPlans(for: info) }
      _ = (
        FrameSpan(record: reply.records.first), Miniature(records: reply.records),
        XMP(records: reply.records).texts([.title])
      )
    }
  }

  /// Headers, containers and tags. The seeds are files.
  static let pictures = FuzzTarget { bytes in
    let tags = EmbeddedTags(bytes) { $0 }
    if let format = tags.format { _ = (format.completeness(of: bytes), format.size(inHead: bytes)) }
    _ = (tags.xmp, tags.iptcTexts, tags.codePoints, tags.extraChannels, tags.pageCount)
    if let clip = tags.clip(readingXMPWith: { XMP(records: XMPReader.records(in: $0)) }) {
      precondition(clip.clamped(to: bytes.indices) == clip)
    }
    if let movie = MovieTags(bytes) {
      check(movie.creationTime.flatMap { ShotDate(secondsSince1970: $0) })
      check(movie.text(.creationDate).flatMap(ShotDate.init(containerText:)))
    }
    let exif = tags.exif
    if let exif {
      _ = (
        exif.contentIdentifier, exif.caption(.description), exif.caption(.windowsTitle),
        exif.position.flatMap(PictureDetails.positionText), exif.isAdobeRGB, exif.text(.lensModel),
        PictureDetails.exposureText(exif)
      )
      check(ShotDate(exif))
    }
    if let size = tags.size(with: exif) { checkPlans(for: PictureInfo(size: size)) }
    if let header = try? JPEGHeader(bytes) { checkPlans(for: header.info) }
    _ = (HEIFItems(FileWindow(bytes))?.patches, try? IconPicture(in: bytes))
    if let photo = HEVCPhoto(FileWindow(bytes)) {
      checkPlans(for: PictureInfo(size: photo.main.size))
      for picture in [photo.main, photo.picture(for: .thumbnail(side: 96))].compactMap({ $0 }) {
        precondition(picture.tiles.allSatisfy { $0.slices.upperBound <= bytes.count })
      }
    }
    if tags.format == .tga { _ = PlainTGA.bytes(from: bytes) }
    if let animation = AnimatedPNG(bytes) {
      for frame in animation.frames.prefix(4) {
        precondition(PixelRect(animation.size).contains(frame.area) && frame.seconds.isFinite)
        _ = animation.png(of: frame)
      }
    }
  }

  /// The decoder of a JPEG's block averages. What it takes, libjpeg-turbo must take too.
  static let scans = FuzzTarget { bytes in
    guard let reader = try? JPEGReader(bytes), reader.header.size.pixelCount <= 1 << 20 else {
      return
    }
    let size = reader.header.size.divided(by: 8)
    func decode(_ run: (fv_jpeg_job, OpaquePointer) -> Bool) -> Bitmap? {
      guard let resampler = try? Resampler(source: size, whole: size, region: PixelRect(size))
      else { return nil }
      return reader.withJob(divisor: 8) { run($0, resampler.handle) } ? resampler.output : nil
    }
    guard decode({ fv_jpeg_decode_averages($0, $1) }) != nil else { return }
    precondition(decode { fv_jpeg_decode($0, $1) == FV_JPEG_OK } != nil)
  }

  private static let file = try? OpenFile(opening: FilePath("/proc/self/exe"))
  private static let address = WebAddress("http://a.test/a")

  private static var storedSeeds: [[UInt8]] {
    guard let file, let address else { return [] }
    return [
      Array(CacheEntry(jpeg: [1], size: box, info: info, of: file).encoded(for: file).dropFirst(8)),
      DownloadRecord(finalAddress: address, entityTag: "a", expiry: 7).encoded(
        for: Resource(address: address), body: file.stamp),
      ShotRecord(version: 1, date: ShotDate(secondsSince1970: 1 << 30), shape: 1.5, words: "a")
        .bytes,
    ]
  }

  /// What is read back from the caches and the index.
  static let stored = FuzzTarget(seeds: storedSeeds) { bytes in
    guard let file, let address else { preconditionFailure() }
    let checksum = withUnsafeBytes(of: fv_hash(bytes, bytes.count).littleEndian, Array.init)
    if let entry = CacheEntry(decoding: checksum + bytes, for: file) { checkPlans(for: entry.info) }
    let conditions = DownloadRecord(
      decoding: bytes, for: Resource(address: address), body: file.stamp)?.conditions
    precondition((conditions ?? []).joined().utf8.allSatisfy { $0 >= 0x20 })
    check((try? ShotRecord(bytes: bytes))?.date)
    precondition(Inotify.events(in: bytes).count <= bytes.count / 16)
  }

  static func check(_ date: ShotDate?) {
    if let date { precondition(ShotDate(bits: date.bits) == date) }
  }

  private static func checkPlans(for info: PictureInfo) {
    for case .render(let order, _, _) in requests { checkPlan(order, for: info) }
  }

  private static func checkPlan(_ order: RenderOrder, for info: PictureInfo) {
    guard let plan = try? order.plan(for: info) else { return }
    precondition(PixelRect(plan.whole).contains(plan.region) && !plan.region.isEmpty)
    precondition(plan.region.size.pixelCount <= Limits.bitmapPixelCount)
  }
}
