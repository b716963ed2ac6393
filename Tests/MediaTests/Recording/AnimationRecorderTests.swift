import TestSupport
import Testing

@testable import Drawing
@testable import Imaging

struct AnimationRecorderTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()
  private let size = PixelSize(64, 48)

  init() throws { folder = try ScratchFolder() }

  private func filled(_ colour: UInt32) throws -> Bitmap {
    let bitmap = try Bitmap.allocate(size, isOpaque: false)
    bitmap.pixels.update(repeating: colour, count: size.pixelCount)
    return bitmap
  }

  private func record(_ frames: [(colour: UInt32, time: Double)], end: Double) throws -> PictureInfo
  {
    let recorder = try AnimationRecorder(path: folder["a.webp"], size: size)
    for frame in frames { try recorder.add(filled(frame.colour), at: frame.time) }
    try recorder.finish(at: end)
    return try harness.picture(folder["a.webp"], .thumbnail(side: 48)).info
  }

  private func expectFrame(_ index: Int, toBe expected: [Int], tolerance: Int = 4) throws {
    let seen = try harness.bitmap(folder["a.webp"], .frame(index, size)).channels(x: 30, y: 20)
    #expect(zip(seen, expected).allSatisfy { abs($0 - $1) <= tolerance }, "\(index): \(seen)")
  }

  @Test func framesKeepTheirColoursAndTimesWhateverTheirAlpha() throws {
    let info = try record([(0x00C8_2814, 5), (0x8014_C828, 5.04), (0xFF28_14C8, 5.5)], end: 7)
    #expect(info.size == size && info.frameDelays == [0.04, 0.46, 1.5] && info.playCount == nil)
    try expectFrame(0, toBe: [200, 40, 20, 255])
    try expectFrame(1, toBe: [20, 200, 40, 255])
    try expectFrame(2, toBe: [40, 20, 200, 255])
    #expect(try folder.run("ls -A") == "a.webp\n")
  }

  @Test func aStillStretchIsOneFrame() throws {
    let still = (0..<10).map { (colour: UInt32(0), time: Double($0) / 10) }
    #expect(try record(still + [(0xFFFFFF, 1)], end: 1.25).frameDelays == [1, 0.25])
  }

  @Test func aFrameTooShortForABrowserGivesWayToTheNext() throws {
    let info = try record([(0xFF0000, 0), (0, 0), (0x0000FF, 0.5), (0xFFFFFF, 0.505)], end: 1)
    #expect(info.frameDelays == [0.5, 0.5])
    try expectFrame(0, toBe: [0, 0, 0, 255])
    try expectFrame(1, toBe: [255, 255, 255, 255])
  }

  @Test func aSlowFadeLeavesNoGhost() throws {
    let recorder = try AnimationRecorder(path: folder["a.webp"], size: size)
    for step in 0...40 {
      // The corners flash, so that the fade lies inside what changed.
      let frame = try filled(UInt32(80 - 2 * step) * 0x010101)
      for corner in [0, size.pixelCount - 1] { frame.pixels[corner] = UInt32(step % 2) * 0xFFFFFF }
      try recorder.add(frame, at: Double(step) / 25)
    }
    try recorder.finish(at: 2)
    try expectFrame(40, toBe: [0, 0, 0, 255], tolerance: 12)
  }

  @Test(arguments: [
    ("a.gif", "A recording's name must end in .webp"), ("gone/a.webp", "No such folder"),
    ("folder.webp", "Is a directory"),
  ])
  func aWrongPathIsRefusedAtOnce(name: String, reason: String) throws {
    try folder.run("mkdir folder.webp")
    #expect(throws: PictureError(reason)) { try AnimationRecorder(path: folder[name], size: size) }
  }

  @Test func aMissingLibraryIsNamed() {
    #expect(throws: PictureError("Recording needs libabsent.so, which is not installed")) {
      try AnimationRecorder(path: folder["a.webp"], size: size, libraryName: "libabsent.so")
    }
  }

  @Test func misuseIsRefused() throws {
    #expect(throws: PictureError("A WebP's sides must be from 1 to 16383 pixels")) {
      try AnimationRecorder(path: folder["a.webp"], size: PixelSize(16384, 64))
    }
    let recorder = try AnimationRecorder(path: folder["a.webp"], size: size)
    #expect(throws: PictureError("The recording has no frames")) { try recorder.finish(at: 1) }
    #expect(throws: PictureError("The size can't change during a recording")) {
      try recorder.add(.allocate(PixelSize(48, 64), isOpaque: true), at: 0)
    }
    try recorder.add(filled(0), at: 1)
    for time in [0.5, .nan, .infinity, 1e9] {
      #expect(throws: PictureError.self) { try recorder.add(filled(0), at: time) }
    }
    try recorder.finish(at: 1)
    #expect(throws: PictureError("The recording has ended")) { try recorder.add(filled(0), at: 2) }
  }

  @Test func anUnfinishedRecordingLeavesTheOldFileAndNothingElse() throws {
    let path = try folder.write([1, 2, 3], to: "a.webp")
    try AnimationRecorder(path: path, size: size).add(filled(0), at: 0)
    #expect(try path.contents() == [1, 2, 3] && folder.run("ls -A") == "a.webp\n")
  }
}
