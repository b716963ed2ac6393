import Foundation
import Layout
import TestSupport
import Testing

@testable import Posix

/// Files from real cameras and phones, against FFmpeg and LibRaw's own tools.
@Suite(.enabled(if: ScratchFolder.publicSets != nil), .serialized) struct CameraFileTests {
  private static let folder = (ScratchFolder.publicSets?.text ?? "") + "/camera"
  private let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  private func open(_ name: String) throws -> Program {
    _ = try sandbox.shell("ln -s \"$file\" trip/", environment: ["file": "\(Self.folder)/\(name)"])
    return try Program(scripted: ["trip/\(name)", "--size", "640x640"], in: sandbox)
  }

  /// The mean difference, in levels of 255, between the open picture and `reference.png`, both shrunk
  /// to 64 pixels a side.
  private func difference(of program: Program) throws -> Double {
    let frame = try program.photo(after: "shot ours.png").rect
    let crop =
      "\(Int(frame.width))x\(Int(frame.height))+\(Int(frame.x.rounded()))+\(Int(frame.y.rounded()))"
    let printed = try sandbox.shell(
      "convert '(' ours.png -crop \(crop) +repage ')' reference.png -alpha off -scale 64x64! -compose difference -composite -format '%[fx:mean*255]' info:"
    )
    return try #require(Double(printed))
  }

  /// FFmpeg gives the light, with white at 203 cd/m2. How highlights roll off is a matter of taste, so
  /// that is done here as the manual says, and then the primaries become sRGB's.
  private func writeReference(ofHighRangeFrame select: String) throws {
    let side = 192
    try sandbox.ffmpeg(
      "-i trip/* -vf \"\(select),scale=\(side):\(side),zscale=t=linear:npl=203:agamma=0,format=gbrpf32le\" -frames:v 1 -f rawvideo light"
    )
    let planes = try Data(contentsOf: sandbox.home.appendingPathComponent("light")).withUnsafeBytes
    { Array($0.bindMemory(to: Float.self)) }
    let matrix: [SIMD3<Float>] = [
      [1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187],
    ]
    try sandbox.paint("../reference.png", width: side, height: side) { x, y in
      let light = [2, 0, 1].map { planes[($0 * side + y) * side + x] }.map { (value: Float) in
        value > 0.6 ? 1 - 0.16 / (value - 0.2) : value
      }
      return RGB(
        matrix.map { (row: SIMD3<Float>) -> Int in
          let value = min(1, max(0, (row * SIMD3(light)).sum()))
          let level: Float = value < 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055
          return Int((255 * level).rounded())
        })
    }
  }

  @Test(arguments: [
    ("100_0306.AVI", 31), ("Sony ILCE-7M3 (A7M3).mts", 7), ("dolbyVision-hdr.MOV", 2),
    ("hdr10-av1.mp4", 100),
    ("portrait_4k60.mp4", 11), ("sample_sef_slow_motion.mp4", 50),
  ]) func aVideoAgreesWithFFmpeg(name: String, frameNumber: Int) throws {
    let program = try open(name)
    let probed = try sandbox.shell(
      "ffprobe -v error -select_streams v -show_entries frame=best_effort_timestamp_time:format=duration -of default=nw=1:nk=1 trip/*"
    ).split(separator: "\n").compactMap { Double($0) }
    let photo = try program.photo(after: "settle;key p")
    #expect(abs((photo.duration ?? 0) - (probed.last ?? 0)) < 0.1)
    for number in [frameNumber, 0] {
      let select = "select=eq(n\\,\(number))"
      if name.contains("hdr") {
        try writeReference(ofHighRangeFrame: select)
      } else {
        try sandbox.ffmpeg(
          "-i trip/* -vf \"\(select),format=rgb24\" -sws_flags accurate_rnd+full_chroma_int -frames:v 1 reference.png"
        )
      }
      try program.run("seek \(probed[number] - probed[0] + 0.001)")
      let found = try difference(of: program)
      print("\(name), frame \(number): \(found)")
      #expect(found < 2)
    }
    try sandbox.ffmpeg("-i trip/* -vf scale=iw*sar:ih -frames:v 1 shape.png")
    let shape = try Screenshot(path: sandbox.home.path + "/shape.png")
    let size = try #require(photo.size)
    #expect(
      abs(Double(size[0]) / Double(size[1]) - Double(shape.width) / Double(shape.height)) < 0.01)
  }

  @Test func aRawFileAgreesWithLibRaw() throws {
    let program = try open("colorchart.dng")
    _ = try sandbox.shell(
      "dcraw_emu -w -W -c 0 -g 2.4 12.92 -Z reference.ppm trip/*; convert reference.ppm reference.png"
    )
    let reference = try Screenshot(path: sandbox.home.path + "/reference.png")
    #expect(try program.photo(after: "settle").size == [reference.width, reference.height])
    let found = try difference(of: program)
    print("colorchart.dng: \(found)")
    #expect(found < 1)
  }

  @Test func theClipInAHEICAgreesWithFFmpeg() throws {
    let program = try open("sample_MP.heic")
    _ = try sandbox.shell("exiftool -b -MotionPhotoVideo trip/* > clip.mp4")
    try sandbox.ffmpeg("-i clip.mp4 -vf 'select=eq(n\\,15)' -frames:v 1 reference.png")
    let photo = try program.photo(after: "settle;seek 0.51;settle")
    #expect(photo.kind == "live" && abs((photo.playback?.duration ?? 0) - 1.23) < 0.01)
    let found = try difference(of: program)
    print("sample_MP.heic: \(found)")
    #expect(found < 2)
  }

  /// FFmpeg finds no frame in the first two's clips either.
  @Test(arguments: [
    "pixel-motion-photo-shortened.jpg", "ss-motion-photo-shortened.jpg",
    "pixel-motion-photo-video-removed-shortened.jpg",
  ])
  func aStillOutlivesItsClip(name: String) throws {
    let program = try open(name)
    let before = try program.shot(after: "settle")
    let state = try program.run("key p;wait 0.1")
    #expect(
      state.photo?.kind == (name.contains("removed") ? "still" : "live")
        && state.photo?.status == "ready")
    #expect(state.message == (name.contains("removed") ? nil : "Can't play the clip: Damaged file"))
    #expect(try program.shot(after: "wait 9").difference(from: before) == 0)
  }
}
