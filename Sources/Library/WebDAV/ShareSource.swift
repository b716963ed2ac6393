import Model
import Posix

/// What a link such as `https://HOST/s/TOKEN` leads to: a Nextcloud share, or else a feed.
struct ShareSource: Source {
  private var asFolder: DAVSource
  private var asFeed: FeedSource
  /// What it has turned out to be.
  private(set) var settled: (any Source)?

  init(folder: DAVSource, feed: FeedSource) { (asFolder, asFeed) = (folder, feed) }

  var name: String { asFeed.name }
  var capabilities: Capabilities { asFeed.capabilities }

  mutating func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    do {
      let contents: Contents = try asFolder.list(until: cancellation)
      settled = asFolder
      return contents
    } catch {
      guard let contents = try? asFeed.list(until: cancellation) else { throw error }
      settled = asFeed
      return contents
    }
  }
}
