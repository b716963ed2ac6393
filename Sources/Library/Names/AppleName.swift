import Posix

/// How an iPhone names the files of one shot: `IMG_1234` and its edit `IMG_E1234`, each with a clip
/// that may end in `_HEVC`. All of it works on paths without their extensions.
struct AppleName {
  private static let start: [UInt8] = Array("IMG_".utf8)
  private static let clipEnding: [UInt8] = Array("_HEVC".utf8)
  private static let digitCount: Int = 4

  let isEdit: Bool
  private let front: ArraySlice<UInt8>
  private let digits: ArraySlice<UInt8>

  /// Nil for any other name.
  init?(stem: ArraySlice<UInt8>) {
    digits = stem.suffix(Self.digitCount)
    isEdit = stem.dropLast(Self.digitCount).last == UInt8(ascii: "E")
    front = stem.dropLast(Self.digitCount + (isEdit ? 1 : 0))
    guard front.suffix(Self.start.count).elementsEqual(Self.start),
      digits.allSatisfy(\.isASCIIDigit),
      front.dropLast(Self.start.count).last ?? FilePath.separator == FilePath.separator
    else { return nil }
  }

  init?(_ path: FilePath) { self.init(stem: path.stem.bytes[...]) }

  var original: FilePath { FilePath(bytes: Array(front + digits)) }
  var edit: FilePath { lettered("E") }
  /// Of the `.AAE` that describes the original.
  var originalAdjustments: FilePath { lettered("O") }

  /// A quick test, which every edit's name passes.
  static func mayBeEdit(_ name: UnsafeBufferPointer<UInt8>) -> Bool {
    name.count > start.count && name[start.count] == UInt8(ascii: "E") && name.starts(with: start)
  }

  static func withoutClipEnding(_ stem: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    stem.suffix(clipEnding.count).elementsEqual(clipEnding) ? stem.dropLast(clipEnding.count) : stem
  }

  /// What the paths of a still and of its clip have in common.
  static func sharedStem(of path: FilePath) -> ArraySlice<UInt8> {
    withoutClipEnding(path.stem.bytes[...])
  }

  static func withClipEnding(_ stem: FilePath) -> FilePath {
    FilePath(bytes: stem.bytes + clipEnding)
  }

  /// What the names of all the files of a shot come down to.
  static func family(ofStem stem: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var plain: ArraySlice<UInt8> = withoutClipEnding(stem)
    if let letter = plain.dropLast(digitCount).indices.last, plain[letter] == UInt8(ascii: "O") {
      plain[letter] = UInt8(ascii: "E")
    }
    return AppleName(stem: plain).map { $0.isEdit ? $0.front + $0.digits : plain }
      ?? withoutClipEnding(stem)
  }

  private func lettered(_ letter: Unicode.Scalar) -> FilePath {
    FilePath(bytes: Array(front) + [UInt8(ascii: letter)] + Array(digits))
  }
}
