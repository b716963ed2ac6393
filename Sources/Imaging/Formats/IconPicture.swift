import Posix

/// The largest and deepest of the pictures in an ICO file.
package enum IconPicture {
  case png([UInt8])
  /// An ICO file that holds only this one.
  case bitmap([UInt8])

  private static let headerLength: Int = 6
  private static let entryLength: Int = 16
  private static let byteLimit: Int = 64 << 20

  package init(in source: some ByteSource) throws(PictureError) {
    let file = FileWindow(source)
    func number(_ offset: Int, _ length: Int) -> Int {
      file.number(at: offset, length: length, isBigEndian: false) ?? 0
    }
    func rank(_ entry: Int) -> (Int, Int, Int) {
      // A side of 0 stands for 256 or more.
      let sides: [Int] = [entry, entry + 1].map { (number($0, 1) + 255) % 256 + 1 }
      return (sides[0] * sides[1], number(entry + 6, 2), number(entry + 8, 4))
    }
    guard Self.headerLength + number(4, 2) * Self.entryLength <= file.byteCount else {
      throw .incomplete
    }
    let entries: [Int] = (0..<number(4, 2)).map { Self.headerLength + $0 * Self.entryLength }
    guard let best = entries.max(by: { rank($0) < rank($1) }) else { throw .damaged }
    let (length, start): (Int, Int) = (number(best + 8, 4), number(best + 12, 4))
    guard length <= Self.byteLimit else { throw .fileTooLarge }
    let picture: [UInt8] = file.read(at: start, count: length)
    guard picture.count == length else { throw .incomplete }
    let offset = UInt8(Self.headerLength + Self.entryLength)
    self =
      PictureFormat(head: Array(picture.prefix(8))) == .png
      ? .png(picture)
      : .bitmap([0, 0, 1, 0, 1, 0] + file.read(at: best, count: 12) + [offset, 0, 0, 0] + picture)
  }
}
