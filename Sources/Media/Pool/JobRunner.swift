import Helpers
import Imaging
import Model
import Posix
import Samples

/// Does a job in the cheapest way there is: from a cache, or else from the picture.
final class JobRunner: Sendable {
  let cache: ThumbnailCache?
  private let sheets: SheetStore = SheetStore()
  private let helpers: HelperSupply
  private let counts: Monitor<DecodeStatistics> = Monitor(DecodeStatistics())

  init(options: DecodeOptions) {
    cache = options.cacheFolder.map {
      ThumbnailCache(
        folder: $0, byteLimit: options.cacheByteLimit, isWritable: options.writesToDisk)
    }
    helpers = options.helpers
  }

  var statistics: DecodeStatistics { counts.withLock { $0 } }

  func run(_ job: Job, limit: TimeLimit) -> Job.Outcome {
    do throws(PictureError) {
      let subject = try Subject(job.location.get(), limit: limit)
      guard var rendering = try render(job, of: subject, limit: limit) else {
        return .needsGeneralLane(usesAllCores: subject.usesAllCores(for: job.request.rendition))
      }
      rendering.info.fileByteCount = subject.file?.byteCount
      rendering.info.modificationTime = subject.file?.stamp.seconds
      let levels: [Bitmap]? =
        switch job.request.rendition {
        case .tile, .frame: rendering.bitmap.map { [$0] }
        case .preview, .thumbnail, .fitted: try rendering.bitmap?.withHalvings()
        }
      return .finished(.success(Picture(info: rendering.info, levels: levels ?? [])))
    } catch {
      return error == .abandoned ? .abandoned : .finished(.failure(error))
    }
  }

  func releaseIdleMemory() { sheets.removeAll() }

  // Each of these returns nil when the job has to move to the general lane.

  private func render(_ job: Job, of subject: Subject, limit: TimeLimit) throws(PictureError)
    -> Rendering?
  {
    switch job.request.rendition {
    case .preview: try preview(job, of: subject, limit: limit)
    case .thumbnail(let side): try thumbnail(side: side, job, of: subject, limit: limit)
    case .tile: try tile(job, of: subject, limit: limit)
    case .fitted(let box): try fitted(box, job, of: subject, limit: limit)
    case .frame(let index, let box):
      try decode(.frame(index, box), of: subject, in: job.lane, limit: limit)
    }
  }

  private func preview(_ job: Job, of subject: Subject, limit: TimeLimit) throws(PictureError)
    -> Rendering?
  {
    let unknown = PixelSize(width: 0, height: 0)
    switch subject {
    case .builtIn(let reader):
      return Rendering(info: reader.info, bitmap: nil)
    case .file(let file, .jpeg):
      let header = try JPEGHeader(FileWindow(file))
      let isForScreen: Bool = job.otherRenditions.contains {
        if case .fitted = $0 { true } else { false }
      }
      let bitmap: Bitmap? =
        header.thumbnail == nil && header.largePreview == nil
        ? nil : try helpers.embeddedPreview(of: file, isForScreen: isForScreen, limit: limit)
      return Rendering(
        info: header.info, bitmap: bitmap ?? unpack(cache?.preview(of: file))?.bitmap)
    case .file(let file, let format):
      if let cached = unpack(cache?.preview(of: file)) { return cached }
      let photo: HEVCPhoto? = format == .heif ? HEVCPhoto(FileWindow(file)) : nil
      if let photo, photo.thumbnail == nil || job.otherRenditions.contains(where: photo.isQuick) {
        return Rendering(info: PictureInfo(size: photo.main.size), bitmap: nil)
      }
      // Only a large helper can read a HEIF's preview. That is worth it when the picture itself is
      // wanted, because that helper must then run anyway.
      if format == .heif, !job.otherRenditions.isEmpty {
        guard job.lane == .general else { return nil }
        return try helpers.render(.preview, of: file, as: format, limit: limit)
      }
      let size: PixelSize? = format.size(inHead: file.read(at: 0, count: PictureFormat.headLength))
      if let size { try Limits.check(size, isStreamed: true) }
      return Rendering(info: PictureInfo(size: size ?? unknown), bitmap: nil)
    }
  }

  private func thumbnail(side: Int, _ job: Job, of subject: Subject, limit: TimeLimit)
    throws(PictureError) -> Rendering?
  {
    guard let cache, let file = subject.file else {
      return try decode(.thumbnail(side: side), of: subject, in: job.lane, limit: limit)
    }
    if let cached = unpack(cache.thumbnail(of: file, side: side)) {
      counts.withLock { $0.cacheHits += 1 }
      return cached
    }
    guard
      let made = try decode(
        .thumbnail(side: side), of: subject, in: job.lane, isPacked: cache.isWritable, limit: limit)
    else { return nil }
    let isStored: Bool = cache.store(made, of: file)
    counts.withLock {
      $0.cacheMisses += 1
      if isStored { $0.cacheWrites += 1 }
    }
    return made
  }

  private func fitted(_ box: PixelSize, _ job: Job, of subject: Subject, limit: TimeLimit)
    throws(PictureError) -> Rendering?
  {
    guard job.isFavoured, case .file(let file, .jpeg) = subject,
      let split = SplitJPEG(file, fitting: box)
    else { return try decode(.fitted(box), of: subject, in: job.lane, limit: limit) }
    counts.withLock { $0.decodes += 1 }
    return try split.render(with: helpers, limit: limit)
  }

  private func tile(_ job: Job, of subject: Subject, limit: TimeLimit) throws(PictureError)
    -> Rendering?
  {
    guard let tile = TileBlock(job.request.rendition) else { throw .noSuchPart }
    let source: Location = job.request.source
    let version: FileVersion? = subject.file?.version
    if let cut = try sheets.tile(tile, of: source, version: version)?.get() { return cut }
    let block: TileBlock = job.otherRenditions.compactMap(TileBlock.init).reduce(into: tile) {
      $0.include($1)
    }
    let sheet: Result<Rendering, PictureError>
    do throws(PictureError) {
      guard
        let made = try decode(
          .sheet(block), of: subject, in: job.lane, limit: limit)
      else { return nil }
      sheet = .success(made)
    } catch {
      if error == .abandoned || error == .noSuchPart { throw error }
      sheet = .failure(error)
    }
    return try sheets.add(sheet, for: block, of: source, version: version, cutting: tile).get()
  }

  private func decode(
    _ order: RenderOrder, of subject: Subject, in lane: Lane, isPacked: Bool = false,
    limit: TimeLimit
  ) throws(PictureError) -> Rendering? {
    if case .file(_, let format) = subject, format != .jpeg, lane == .quick { return nil }
    var isTried: Bool = true
    defer { if isTried { counts.withLock { $0.decodes += 1 } } }
    do throws(PictureError) {
      return switch subject {
      case .builtIn(let drawing): try drawing.render(order)
      case .file(let file, let format):
        try helpers.render(order, of: file, as: format, isPacked: isPacked, limit: limit)
      }
    } catch {
      isTried = error != .abandoned
      throw error
    }
  }

  /// Whatever goes wrong is only a miss.
  private func unpack(_ cached: (entry: CacheEntry, size: PixelSize)?) -> Rendering? {
    guard let (entry, size) = cached,
      let bitmap = try? helpers.unpack(thumbnail: entry.jpeg, to: size)
    else { return nil }
    return Rendering(info: entry.info, bitmap: bitmap)
  }
}

extension HEVCPhoto {
  /// Whether it comes from the file's own thumbnail, and so as soon as a preview could.
  fileprivate func isQuick(_ rendition: Rendition) -> Bool {
    if case .thumbnail(let side) = rendition { thumbnailServes(side: side) } else { false }
  }
}

/// A picture on this machine, opened just far enough to know what it is.
private enum Subject {
  case builtIn(BuiltInReader)
  case file(OpenFile, PictureFormat)

  init(_ source: Job.Place, limit: TimeLimit) throws(PictureError) {
    switch source {
    case .builtIn(let name):
      self = .builtIn(try BuiltInReader(name: name))
    case .file(let media):
      let file: OpenFile = try media.open(isWanted: limit.isWanted)
      self = .file(file, try PictureFormat(of: file))

    }
  }

  func usesAllCores(for rendition: Rendition) -> Bool {
    switch (self, rendition) {
    case (.file(let file, .heif), .fitted), (.file(let file, .heif), .tile):
      HEVCPhoto(FileWindow(file)) != nil
    default: false
    }
  }

  var file: OpenFile? { if case .file(let file, _) = self { file } else { nil } }
}
