import Imaging
import Posix

/// Makes the miniature of a picture of any format from its pixels, for a file that carries no
/// thumbnail. Any number of threads may use one maker. It reads the thumbnail cache, and adds nothing.
package final class MiniatureMaker: Sendable {
  private let cache: ThumbnailCache?
  private let helpers: HelperSupply
  /// In seconds.
  private let timeLimit: Double

  package init(options: DecodeOptions = DecodeOptions()) {
    cache = options.cacheFolder.map {
      ThumbnailCache(folder: $0, byteLimit: options.cacheByteLimit, isWritable: false)
    }
    helpers = HelperSupply(program: options.helperPath)
    timeLimit = options.timeLimit
  }

  deinit { helpers.shutDown() }

  /// Blocks. The size is the picture's own, after orientation. Once stopped, it throws `abandoned`,
  /// which like `helperMissing` says nothing about the file.
  package func make(of path: FilePath, until stop: Cancellation) throws(PictureError) -> (
    size: PixelSize, miniature: Miniature
  ) {
    guard !stop.isCancelled else { throw .abandoned }
    let file = try OpenFile(path)
    let limit = TimeLimit(seconds: timeLimit) { !stop.isCancelled }
    let small: Rendering = try render(file, limit: limit)
    guard let bitmap = small.bitmap else { throw .damaged }
    return (small.info.size, try Miniature(of: bitmap))
  }

  /// Gives the helpers' memory back. Call it when there is nothing more to make for now.
  package func rest() { helpers.stopIdleHelpers() }

  private func render(_ file: OpenFile, limit: TimeLimit) throws(PictureError) -> Rendering {
    let format = try PictureFormat(of: file)
    if let cached = cache?.thumbnail(of: file, side: Miniature.side) { return cached }
    let order: RenderOrder = .thumbnail(side: Miniature.side)
    if format == .jpeg {
      let reader = try JPEGReader(file, limit: limit)
      if !reader.isHeavy { return try reader.render(order) }
    }
    // A HEIC's own thumbnail costs a fiftieth of the picture.
    if format == .heif {
      let preview: Rendering = try ask(
        HelperRequest(path: file.path, order: .preview), limit: limit)
      if preview.bitmap != nil { return preview }
    }
    return try ask(HelperRequest(path: file.path, order: order), limit: limit)
  }

  private func ask(_ request: HelperRequest, limit: TimeLimit) throws(PictureError) -> Rendering {
    do {
      return try helpers.render(request, limit: limit)
    } catch .helperCrashed {
      // A helper also ends with the thread that started it, which is no fault of this picture.
      helpers.stopIdleHelpers()
      return try helpers.render(request, limit: limit)
    }
  }
}
