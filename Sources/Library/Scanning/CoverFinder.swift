import Posix

/// Finds a picture to stand for each subfolder.
enum CoverFinder {
  /// How many folders to list for one cover, and how far down.
  private static let folderLimit: Int = 12
  private static let depthLimit: Int = 4
  /// Seconds between reports, when the disk is too slow for one report to do.
  private static let reportInterval: Double = 0.3

  /// Blocks, and reports the covers by folder.
  static func find(
    for folders: [FilePath], until stop: Cancellation, report: ([FilePath: FilePath?]) -> Void
  ) {
    var covers: [FilePath: FilePath?] = [:]
    var lastReport: Double = Uptime.now
    for folder in folders where !stop.isCancelled {
      var budget: Int = folderLimit
      covers[folder] = .some(firstPicture(in: folder, depth: 1, budget: &budget))
      guard Uptime.now - lastReport > reportInterval else { continue }
      report(covers)
      (covers, lastReport) = ([:], Uptime.now)
    }
    if !covers.isEmpty { report(covers) }
  }

  /// The first by name, or else the first that a subfolder has.
  private static func firstPicture(in folder: FilePath, depth: Int, budget: inout Int) -> FilePath?
  {
    budget -= 1
    guard let scan = try? FolderScan(folder, recursive: false) else { return nil }
    if let first = NaturalOrder.sort(scan.names).first {
      return folder.appending(scan.names[first])
    }
    let names = NameList(scan.subfolderNames.map(\.bytes))
    for index in NaturalOrder.sort(names) where depth < depthLimit && budget > 0 {
      let inner: FilePath = folder.appending(names[index])
      if let cover = firstPicture(in: inner, depth: depth + 1, budget: &budget) {
        return cover
      }
    }
    return nil
  }
}
