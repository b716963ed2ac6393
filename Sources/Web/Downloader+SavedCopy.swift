import Posix

extension Downloader {
  /// Pieces at each end of a video, where its container keeps the tags.
  private static let endLength: Int = 8

  /// What the cache has of a file, for reading its tags. No server is asked. Of a video that came in
  /// pieces, it is the saved ones at both ends, with zeros between.
  package func savedCopy(of address: String) -> DownloadedFile? {
    func saved(_ part: Download.Part) -> DownloadedFile? {
      try? fetch([Download(address, purpose: .savedCopy, part: part)])[0].get()
    }
    guard var copy = saved(.whole) ?? saved(.firstPiece) else { return nil }
    guard let total = copy.record.totalByteCount, let ends = MemoryFile() else { return copy }
    let all: Range<Int> = 0..<(total - 1) / Download.pieceLength + 1
    for number in Set(all.prefix(Self.endLength)).union(all.suffix(Self.endLength)) {
      guard let piece = number == 0 ? copy : saved(.piece(number, version: copy.record.version)),
        let file = try? OpenFile(opening: piece.path)
      else { continue }
      ends.put(file.read(at: 0, count: Download.pieceLength), at: number * Download.pieceLength)
      withExtendedLifetime(piece) {}
    }
    (copy.path, copy.memory) = (ends.path, ends)
    return copy
  }
}
