import Imaging
import Model
import Posix
import Samples

/// Does a job in the cheapest way there is: from a cache, in this process, or through a helper.
final class JobRunner: Sendable {
  private let cache: ThumbnailCache?
  private let sheets: SheetStore = SheetStore()
  private let stillHelpers: HelperSupply
  private let animationHelpers: HelperSupply
  private let counts: Monitor<DecodeStatistics> = Monitor(DecodeStatistics())

  init(options: DecodeOptions) {
    cache = options.cacheFolder.map {
      ThumbnailCache(
        folder: $0, byteLimit: options.cacheByteLimit, isWritable: options.writesToDisk)
    }
    stillHelpers = HelperSupply(program: options.helperPath)
    animationHelpers = HelperSupply(program: options.helperPath)
  }

  var statistics: DecodeStatistics {
    var statistics: DecodeStatistics = counts.withLock { $0 }
    statistics.helperStarts = stillHelpers.startCount + animationHelpers.startCount
    return statistics
  }

  func run(_ job: Job, limit: TimeLimit) -> Job.Outcome {
    do throws(PictureError) {
      let subject = try Subject(job.location.get())
      guard var rendering = try render(job, of: subject, limit: limit) else {
        return .needsHelper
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

  var busyHelpers: [Int32] { stillHelpers.busyProcesses + animationHelpers.busyProcesses }

  func releaseIdleMemory() {
    sheets.removeAll()
    stillHelpers.stopIdleHelpers()
    animationHelpers.stopIdleHelpers()
  }

  func shutDown() {
    stillHelpers.shutDown()
    animationHelpers.shutDown()
  }

  // Each of these returns nil when the job has to move to the helper's lane.

  private func render(_ job: Job, of subject: Subject, limit: TimeLimit) throws(PictureError)
    -> Rendering?
  {
    switch job.request.rendition {
    case .preview: try preview(job, of: subject, limit: limit)
    case .thumbnail(let side): try thumbnail(side: side, job, of: subject, limit: limit)
    case .tile: try tile(job, of: subject, limit: limit)
    case .fitted(let box): try decode(.fitted(box), of: subject, in: job.lane, limit: limit)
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
      let reader = try JPEGReader(file)
      let isForScreen: Bool = job.otherRenditions.contains {
        if case .fitted = $0 { true } else { false }
      }
      let bitmap: Bitmap? = EmbeddedPreview.read(from: file, of: reader, forScreen: isForScreen)
      return Rendering(info: reader.info, bitmap: bitmap ?? cache?.preview(of: file)?.bitmap)
    case .file(let file, let format):
      if let cached = cache?.preview(of: file) { return cached }
      // Only the helper can read a HEIF's preview. That is worth it when the picture itself is
      // wanted, because the helper must then run anyway.
      if format == .heif, !job.otherRenditions.isEmpty {
        guard job.lane == .helper else { return nil }
        return try stillHelpers.render(
          HelperRequest(path: file.path, order: .preview), limit: limit)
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
    if let cached = cache.thumbnail(of: file, side: side) {
      counts.withLock { $0.cacheHits += 1 }
      return cached
    }
    guard
      let made = try decode(
        .thumbnail(side: side), of: subject, in: job.lane, limit: limit)
    else { return nil }
    let isStored: Bool = cache.store(made, of: file)
    counts.withLock {
      $0.cacheMisses += 1
      if isStored { $0.cacheWrites += 1 }
    }
    return made
  }

  private func tile(_ job: Job, of subject: Subject, limit: TimeLimit) throws(PictureError)
    -> Rendering?
  {
    guard let tile = TileBlock(job.request.rendition) else { throw .noSuchPart }
    let source: Location = job.request.source
    let stamp: FileStamp? = subject.file?.stamp
    if let cut = try sheets.tile(tile, of: source, stamp: stamp)?.get() { return cut }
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
    return try sheets.add(sheet, for: block, of: source, stamp: stamp, cutting: tile).get()
  }

  private func decode(_ order: RenderOrder, of subject: Subject, in lane: Lane, limit: TimeLimit)
    throws(PictureError) -> Rendering?
  {
    let reader: any PictureReader
    switch subject {
    case .builtIn(let drawing):
      reader = drawing
    case .file(let file, let format):
      let own: JPEGReader? = format == .jpeg ? try JPEGReader(file, limit: limit) : nil
      guard let jpeg = own, !jpeg.isHeavy else {
        if lane == .local { return nil }
        counts.withLock { $0.decodes += 1 }
        return try (lane == .animation ? animationHelpers : stillHelpers).render(
          HelperRequest(path: file.path, order: order), limit: limit)
      }
      reader = jpeg
    }
    counts.withLock { $0.decodes += 1 }
    return try reader.render(order)
  }
}

/// A picture on this machine, opened just far enough to know what it is.
private enum Subject {
  case builtIn(BuiltInReader)
  case file(OpenFile, PictureFormat)

  init(_ source: Location) throws(PictureError) {
    switch source {
    case .builtIn(let name):
      self = .builtIn(try BuiltInReader(name: name))
    case .file(let path):
      let file = try OpenFile(path)
      self = .file(file, try PictureFormat(of: file))
    case .remote:
      throw .notAFile
    }
  }

  var file: OpenFile? { if case .file(let file, _) = self { file } else { nil } }
}
