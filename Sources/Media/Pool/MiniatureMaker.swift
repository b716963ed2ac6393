import Helpers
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
    helpers = options.helpers
    timeLimit = options.timeLimit
  }

  /// Blocks. The size is the picture's own, after orientation. Once stopped, it throws `abandoned`.
  package func make(of path: FilePath, until stop: Cancellation) throws(PictureError) -> (
    size: PixelSize, miniature: Miniature
  ) {
    guard !stop.isCancelled else { throw .abandoned }
    let file = try OpenFile(path)
    let limit = TimeLimit(seconds: timeLimit) { !stop.isCancelled }
    let format = try PictureFormat(of: file)
    if let (entry, size) = cache?.thumbnail(of: file, side: Miniature.side),
      let miniature = try? helpers.miniature(fromThumbnail: entry.jpeg, at: size)
    {
      return (entry.info.size, miniature)
    }
    // A HEIC's own thumbnail costs a fiftieth of the picture.
    for order in (format == .heif ? [RenderOrder.preview] : []) + [.thumbnail(side: Miniature.side)]
    {
      if let made = try helpers.miniature(from: order, of: file, as: format, limit: limit) {
        return made
      }
    }
    throw .damaged
  }
}
