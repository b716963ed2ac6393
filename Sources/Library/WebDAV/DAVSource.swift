import Model
import Posix
import Web

/// A folder on a WebDAV server, with its subfolders as tiles or flattened.
struct DAVSource: Source {
  /// Levels below a tile in which its cover is looked for.
  private static let coverDepth: Int = 3

  /// Ends in a slash.
  private var address: String
  private var subfolders: Subfolders
  /// The last name of the address that was given, while that may turn out to be a picture's.
  private var named: [UInt8]?
  private let downloader: Downloader
  /// Shared between copies.
  private let hasBeenListed: Monitor<Bool> = Monitor(false)

  init(_ given: DAVAddress, subfolders: Subfolders, downloader: Downloader) {
    downloader.keyring.admit(given.web)
    let names: [[UInt8]] = given.web.path.split(separator: "/").map(DAVAddress.decoded)
    let isFile: Bool =
      !given.web.path.hasSuffix("/") && FileNameHint((names.last ?? [])[...]).isShown
    let path: String = names.dropLast(isFile ? 1 : 0).map { "/" + DAVAddress.escaped($0) }.joined()
    self.init(
      at: given.web.onSameServer(path: path + "/")?.text ?? given.web.text, subfolders: subfolders,
      downloader: downloader)
    named = isFile ? names.last : nil
  }

  private init(at address: String, subfolders: Subfolders, downloader: Downloader) {
    (self.address, self.subfolders, self.downloader) = (address, subfolders, downloader)
  }

  /// A share's token is no title, and anyone who read it could open the share.
  var name: String {
    guard let web = WebAddress(address) else { return "" }
    let names: [Substring] = web.path.split(separator: "/")
    let isShare: Bool = names.dropLast().suffix(3) == ["public.php", "dav", "files"]
    return names.isEmpty || isShare ? web.server : Location.remote(address).name
  }

  var capabilities: Capabilities { [.refresh, .remote, .polled] }
  var folder: Location? { .remote(address) }

  mutating func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    let client = DAVClient(
      downloader: downloader, isRetry: hasBeenListed.withLock { exchange(&$0, with: true) },
      cancellation: cancellation)
    var top: DAVFolder = try client.folder(at: address)
    let named: [UInt8]? = exchange(&self.named, with: nil)
    if let named, !top.files.contains(where: { $0.name == named }) {
      address += DAVAddress.escaped(named) + "/"
      top = try client.folder(at: address)
    }
    if subfolders == .flattenedIfAlone { subfolders = top.files.isEmpty ? .flattened : .tiles }
    let (shots, shortfall) =
      subfolders == .flattened
      ? try client.shots(under: top, at: address) : (top.shots(at: address), nil)
    let names = NameList(shots.map(\.name))
    var contents = Contents(title: name, assets: shots.map(\.asset))
    contents.shortfall = top.staleReason.map(Shortfall.stale) ?? shortfall
    (contents.byName, contents.opening) = (
      NaturalOrder.sort(names), shots.firstIndex { $0.name == named }
    )
    if subfolders == .tiles {
      contents.folders = top.subfolders.map { .remote(address + DAVAddress.escaped($0) + "/") }
    }
    return contents
  }

  func entering(_ folder: Location) -> (any Source)? {
    DAVSource(at: folder.uri, subfolders: .tiles, downloader: downloader)
  }

  /// Blocks. The first picture by name in each folder, or else in its first subfolder.
  func covers(of folders: [Location], until cancellation: Cancellation) -> [Location: Location?] {
    func first(_ names: [[UInt8]]) -> Int? { NaturalOrder.sort(NameList(names)).first }
    let client = DAVClient(downloader: downloader, isRetry: false, cancellation: cancellation)
    var covers: [Location: Location?] = [:]
    var searches: [(tile: Location, address: String)] = folders.map { ($0, $0.uri) }
    for _ in 0..<Self.coverDepth {
      searches = zip(searches, client.folders(at: searches.map(\.address))).compactMap {
        search, answer in
        guard let folder = try? answer.get() else { return nil }
        let shots: [(name: [UInt8], asset: Asset)] = folder.shots(at: search.address)
        guard let place = first(shots.map(\.name)) else {
          return first(folder.subfolders).map {
            (search.tile, search.address + DAVAddress.escaped(folder.subfolders[$0]) + "/")
          }
        }
        covers[search.tile] = shots[place].asset.primary
        return nil
      }
    }
    return covers
  }
}
