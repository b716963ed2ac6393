import Posix

/// The folders that systems and programs keep among people's photos: bins, snapshots and previews.
enum JunkFolder {
  private static let names: [[UInt8]] = [
    // Synology, QNAP and other network drives.
    "@eadir", "#recycle", "#snapshot", "@sharebin", "@sharesnap", "@tmp", "@synoresource",
    "@synoeastream", "@recycle", "@recently-snapshot", "@__thumb", "@transcode", "~snapshot",
    "@recycle.bin", "#recycled", "network trash folder",
    // Windows, macOS and Linux.
    "$recycle.bin", "recycler", "system volume information", "__macosx", "temporary items",
    "thevolumesettingsfolder", "lost+found",
  ].map { Array($0.utf8) }
  /// Lightroom's previews and catalogue data.
  private static let endings: [[UInt8]] = [".lrdata", ".lrcat-data", ".lrlibrary"]
    .map { Array($0.utf8) }

  /// Whether a scan should pass over a folder of this name, which is in any letter case.
  static func isNamed(_ name: some RandomAccessCollection<UInt8>) -> Bool {
    func ends(with word: [UInt8]) -> Bool {
      name.suffix(word.count).elementsEqual(word) { $0.asciiLowercased == $1 }
    }
    return names.contains { $0.count == name.count && ends(with: $0) }
      || endings.contains(where: ends)
  }
}
