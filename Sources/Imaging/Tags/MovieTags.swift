import Posix

/// What an MP4 or a QuickTime file says of itself.
package struct MovieTags {
  package enum Key: String {
    /// The local time, with its offset.
    case creationDate = "com.apple.quicktime.creationdate"
    case contentIdentifier = "com.apple.quicktime.content.identifier"
    /// As ISO 6709 writes it: `+48.8583+002.2945+035.000/`.
    case position = "com.apple.quicktime.location.ISO6709"
    case make = "com.apple.quicktime.make"
    case model = "com.apple.quicktime.model"
  }

  private static let secondsFrom1904To1970: Int = 2_082_844_800
  /// In bytes.
  private static let textLimit: Int = 128

  private let parts: FileParts
  private let movie: Range<Int>

  /// Nil for any other file, and for one whose index hasn't arrived.
  package init?(_ source: some ByteSource) {
    parts = FileParts(file: FileWindow(source))
    guard let movie = parts.box("moov") else { return nil }
    self.movie = movie
  }

  /// Seconds since 1970. Nil where it was left at zero.
  package var creationTime: Int? {
    guard let header = parts.box("mvhd", in: movie)?.lowerBound else { return nil }
    let length: Int = parts.file.number(at: header, length: 1) == 1 ? 8 : 4
    guard let seconds = parts.file.number(at: header + 4, length: length), seconds > 0,
      seconds != Self.secondsFrom1904To1970
    else { return nil }
    // Some writers count from 1970.
    return seconds > Self.secondsFrom1904To1970 ? seconds - Self.secondsFrom1904To1970 : seconds
  }

  /// Apple keeps these in the movie itself, and FFmpeg among its user data.
  package func value(of key: Key) -> [UInt8]? {
    [movie, parts.box("udta", in: movie)].lazy.compactMap { $0 }
      .compactMap { parts.box("meta", in: $0) }.compactMap { value(of: key, in: $0) }.first
  }

  package func text(_ key: Key) -> String? {
    value(of: key).map { String(decoding: $0, as: UTF8.self) }
  }

  private func value(of key: Key, in box: Range<Int>) -> [UInt8]? {
    let file: FileWindow = parts.file
    // In an MP4, but not in QuickTime, the box begins with a version.
    let meta: Range<Int> = box.dropFirst(file.number(at: box.lowerBound, length: 4) == 0 ? 4 : 0)
    guard let keys = parts.box("keys", in: meta), let values = parts.box("ilst", in: meta),
      let place = parts.boxes(in: keys.dropFirst(8)).enumerated().first(where: { _, box in
        box.contents.count == key.rawValue.utf8.count
          && file.holds(key.rawValue, at: box.contents.lowerBound)
      })?.offset,
      let item = parts.boxes(in: values).first(where: {
        file.number(at: $0.type, length: 4) == place + 1
      }),
      let data = parts.box("data", in: item.contents)?.dropFirst(8).prefix(Self.textLimit)
    else { return nil }
    return Array(file.read(at: data.lowerBound, count: data.count).prefix { $0 != 0 })
  }
}
