import Posix

/// What a file says of its samples and pages, where its decoder doesn't tell.
extension EmbeddedTags {
  private static let subfileType: Int = 254
  private static let extraSamples: Int = 338
  private static let pageLimit: Int = 10_000

  /// From a PNG's `cICP` chunk.
  package var codePoints: (primaries: Int, transfer: Int)? {
    guard format == .png,
      let chunk = parts.pngChunk(where: { file.holds("cICP", at: $0) || file.holds("IDAT", at: $0) }
      ),
      file.holds("cICP", at: chunk.lowerBound - 4), chunk.count == 4,
      let codes = file.number(at: chunk.lowerBound, length: 2)
    else { return nil }
    return (codes >> 8, codes & 0xFF)
  }

  /// For each channel of a TIFF beyond its colours, whether it is alpha. The others are saved
  /// selections, or a scanner's infrared.
  package var extraChannels: [Bool] {
    guard format == .tiff, let tiff = TIFFDirectories(file),
      let values = tiff.values(of: tiff.fields(in: tiff.firstDirectory)[Self.extraSamples], each: 2)
    else { return [] }
    return stride(from: values.lowerBound, to: values.upperBound, by: 2).prefix(256).map {
      tiff.number(at: $0, length: 2) ?? 0 != 0
    }
  }

  /// Of a TIFF, without its smaller copies and masks. 1 for any other file.
  package var pageCount: Int {
    guard format == .tiff, let tiff = TIFFDirectories(file), var directory = tiff.firstDirectory
    else { return 1 }
    let copyOrMask = 0b101
    var (seen, count): (Set<Int>, Int) = ([directory], 1)
    while seen.count < Self.pageLimit, let next = tiff.directory(after: directory),
      seen.insert(next).inserted
    {
      let fields: [Int: TIFFDirectories.Field] = tiff.fields(in: next)
      if !fields.isEmpty, (tiff.integer(fields[Self.subfileType]) ?? 0) & copyOrMask == 0 {
        count += 1
      }
      directory = next
    }
    return count
  }
}
