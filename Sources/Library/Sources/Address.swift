import Model
import Web

/// An argument that isn't a path to pictures: a feed, or a folder on a server.
package enum Address: Equatable, Sendable {
  case feed(FeedAddress)
  case folder(DAVAddress)
  /// It looks like a link to a Nextcloud share, but may be a feed's short link.
  case share(DAVAddress, orFeed: FeedAddress)
  /// With its text, as far as that is fit to show.
  case faultyFolder(String)

  package init?(argument: [UInt8]) {
    let text = String(decoding: argument, as: UTF8.self)
    if DAVAddress.isSpelled(text),
      argument.drop(while: { $0 != UInt8(ascii: ":") }).starts(with: "://".utf8)
    {
      // A server's names need not be UTF-8.
      let spelled: String =
        text.utf8.elementsEqual(argument)
        ? text
        : argument.map { $0 < 0x80 ? String(Unicode.Scalar($0)) : "%" + String($0, radix: 16) }
          .joined()
      self = DAVAddress(spelled).map(Self.folder) ?? .faultyFolder(Logins.hidden(inFaulty: text))
    } else if let feed = FeedAddress(argument: argument) {
      self = DAVAddress(share: text).map { .share($0, orFeed: feed) } ?? .feed(feed)
    } else {
      return nil
    }
  }

  /// The downloader should be the decode pool's, so that they share a cache and the logins.
  package func source(subfolders: Subfolders, downloader: Downloader) throws(SourceError)
    -> any Source
  {
    switch self {
    case .feed(let feed): FeedSource(feed, downloader: downloader)
    case .folder(let folder): DAVSource(folder, subfolders: subfolders, downloader: downloader)
    case .share(let folder, let feed):
      ShareSource(
        folder: DAVSource(folder, subfolders: subfolders, downloader: downloader),
        feed: FeedSource(feed, downloader: downloader))
    case .faultyFolder(let text):
      throw SourceError(
        "not a valid address: \(text.debugDescription) (in a password, write / as %2F)")
    }
  }
}
