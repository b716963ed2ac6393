import CImaging
import TestSupport
import Testing

@testable import Imaging
@testable import Posix

/// Other people's test sets, which run only where `FLUIDVIEW_PUBLIC_SETS` names their folder.
@Suite(.enabled(if: ScratchFolder.publicSets != nil), .serialized)
struct PublicSetTests {
  /// docs/formats.md gives the reason for each of these.
  private static let differFromImageMagick: Set<String> = [
    "fox.profile0.8bpc.yuv420.monochrome.avif", "kimono.mirror-vertical.rotate270.crop.avif",
  ]
  private static let differFromLibheif: Set<String> = [
    "plum-blossom-small.profile0.8bpc.yuv420.alpha-limited.avif",
    "plum-blossom-small.profile1.10bpc.yuv444.alpha-limited.avif",
  ]
  private static let differFromFFmpeg: Set<String> = ["tbbn0g04.png", "star-8bpc-with-alpha.avifs"]
  private static let differFromTheirFrames: Set<String> = [
    "animation-multi-image.gif", "animation-multi-image-explicit-zero-delay.gif",
    "dispose-restore-previous.gif", "high-color.gif", "images-combine.gif", "images-overlap.gif",
  ]

  private let scratch: ScratchFolder
  private let harness = PoolHarness()

  init() throws { scratch = try ScratchFolder() }

  /// Names the files that differ: a PNG by more than rounding, and the rest by over 1.5 levels
  /// of 255 on average. `decode` gives the start of an ImageMagick command that loads a file.
  private func differing(_ paths: [FilePath], decode: (String) -> String) throws -> Set<String> {
    var names: Set<String> = []
    for path in paths {
      let ours = try harness.bitmap(path)
      let sides = try scratch.run(
        """
        { \(decode("'\(path.text)'")) -profile /usr/share/color/icc/sRGB.icc \
          -depth 8 -write rgba:pixels -format '%w %h' info:; } 2> /dev/null || true
        """
      ).split(separator: " ").compactMap { Int($0) }
      let isSameSize = sides == [ours.size.width, ours.size.height]
      let gap =
        isSameSize
        ? try ours.difference(from: PublicSets.bitmap(scratch["pixels"], ours.size)) : nil
      let matches = gap.map { path.text.hasSuffix(".png") ? $0.largest <= 2 : $0.mean <= 1.5 }
      if matches != true { names.insert(path.lastComponent.text) }
    }
    return names
  }

  @Test func theyMatchImageMagick() throws {
    let paths = try PublicSets.files(
      "pngsuite/*.png exif-*/*.jpg avif/fox* avif/kimono*", count: 190)
    let names = try differing(paths) {
      "convert \($0) \($0.hasSuffix(".avif'") ? "-colorspace sRGB" : "-set colorspace sRGB -auto-orient")"
    }
    #expect(names == Self.differFromImageMagick)
  }

  /// For the files whose profile or alpha ImageMagick drops.
  @Test func theyMatchLibheifsOwnTool() throws {
    let paths = try PublicSets.files("exif-samples/*.HEIC exif-samples/*.heif avif/plum*", count: 7)
    let names = try differing(paths) {
      let copy = $0.hasSuffix(".avif'") ? "copy.png" : "copy.jpg"
      return "heif-convert -q 100 \($0) \(copy) > /dev/null; convert \(copy)"
    }
    #expect(names == Self.differFromLibheif)
  }

  /// FFmpeg shares no PNG or JPEG code with us, but is too large to require.
  @Test(.enabled(if: FilePath("/usr/bin/ffmpeg").status != nil))
  func theyMatchFFmpeg() throws {
    let paths = try PublicSets.files("pngsuite/*.png exif-*/*.jpg avif/*.avifs", count: 178)
    let names = try differing(paths) {
      """
      ffmpeg -nostdin -i \($0) \($0.contains("with-alpha") ? "-filter_complex alphamerge" : "") \
        -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba -c:v png \
        -compression_level 0 -f image2pipe - | convert png:- -set colorspace sRGB
      """
    }
    #expect(names == Self.differFromFFmpeg)
  }

  @Test func theGIFsMatchTheirExpectedFrames() throws {
    var names: Set<String> = []
    for settings in try PublicSets.files("pygif/*.conf", count: 59) {
      let sections = String(decoding: try settings.contents(), as: UTF8.self).split(
        separator: "\n[")
      func value(_ key: String, _ section: Substring) -> String? {
        section.split(separator: "\n").first { $0.hasPrefix("\(key) = ") }?.split(separator: " ")
          .last.map(String.init)
      }
      let name = try #require(value("input", sections[1]))
      let path = settings.parent.appending(name)
      let size = PixelSize(
        Int(value("width", sections[1]) ?? "") ?? 0, Int(value("height", sections[1]) ?? "") ?? 0)
      let frames = sections.dropFirst(2)
      let info = try harness.picture(path).info
      let matches =
        try info.size == size && max(1, info.frameDelays.count) == frames.count
        && frames.enumerated().allSatisfy { index, frame in
          let expected = try PublicSets.bitmap(
            settings.parent.appending(#require(value("pixels", frame))), size)
          let stated = value("delay", frame).flatMap(Double.init) ?? 0
          return try harness.bitmap(path, .frame(index, .unbounded)).difference(from: expected)
            .largest == 0
            && (frames.count == 1 || info.frameDelays[index] == (stated <= 1 ? 0.1 : stated / 100))
        }
      if !matches { names.insert(name) }
    }
    #expect(names == Self.differFromTheirFrames)
  }
}

private enum PublicSets {
  static let folder = ScratchFolder.publicSets ?? FilePath("")

  static func files(_ patterns: String, count: Int) throws -> [FilePath] {
    let names = try runShell("cd \"$1\"; ls \(patterns)", folder.text).split(separator: "\n")
    #expect(names.count == count)
    return names.map { folder.appending(String($0)) }
  }

  /// Reads raw RGBA that is not premultiplied.
  static func bitmap(_ path: FilePath, _ size: PixelSize) throws -> Bitmap {
    let bytes = try path.contents()
    try #require(bytes.count == size.pixelCount * 4)
    let resampler = try Resampler(source: size, whole: size, region: PixelRect(size))
    resampler.push(all: bytes, bytesPerRow: size.width * 4, layout: FV_LAYOUT_RGBA)
    return resampler.output
  }
}
