import Foundation
import Testing

/// Containers, codecs and the tags that change how a video looks, on files that FFmpeg makes.
struct VideoFormatTests {
  /// Four seconds at 10 frames a second, in which frame N is grey of level 20 + 5 N, and second N has a
  /// tone of 400 + 200 N Hz.
  private static let counter = """
    -f lavfi -i "color=s=128x96:r=10:d=4,format=gbrp,geq=r=20+5*N:g=20+5*N:b=20+5*N" \
    -f lavfi -i "aevalsrc='0.3*sin(2*PI*t*(400+200*floor(t)))':d=4:s=44100"
    """
  private static let h264 = "-c:v libx264 -pix_fmt yuv420p -g 15 -bf 3 -sc_threshold 0 -crf 8"
  private static let kinds = [
    "a.mp4": h264,
    "fragments.mp4": h264 + " -movflags frag_keyframe+empty_moov",
    "a.mkv": h264 + " -c:a flac", "a.mts": h264 + " -c:a ac3 -ac 6 -f mpegts -mpegts_m2ts_mode 1",
    "open-gop.mov":
      "-c:v libx265 -pix_fmt yuv420p10le -x265-params log-level=error:keyint=15:scenecut=0:open-gop=1:crf=8",
    "vp9.webm": "-c:v libvpx-vp9 -pix_fmt yuv420p -g 15 -crf 8 -b:v 0 -c:a libopus",
    "unclosed.webm": "-c:v libvpx-vp9 -pix_fmt yuv420p -g 15 -crf 8 -b:v 0 -c:a libopus -live 1",
    "av1.mp4": "-c:v libaom-av1 -pix_fmt yuv420p -cpu-used 8 -g 15 -crf 8",
    "mjpeg.avi": "-c:v mjpeg -pix_fmt yuvj422p -q:v 2 -c:a pcm_s16le",
    "mpeg4.mp4": "-c:v mpeg4 -pix_fmt yuv420p -q:v 2 -g 15 -bf 2",
    "h263.3gp": "-c:v h263 -q:v 2 -c:a aac",
    "mpeg2.mpg": "-c:v mpeg2video -pix_fmt yuv420p -q:v 2 -vf fps=30 -g 15 -bf 2",
    "rgb.mov": "-c:v png -c:a pcm_s24be",
  ]
  private static let still = "-i $roll/IMG_0001.JPG"

  private let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  private func open(
    _ name: String, on backend: Backend = .dummy, environment: [String: String] = [:]
  ) throws -> Program {
    let program = try Program(
      scripted: ["trip/\(name)", "--size", "320x240"], in: sandbox, on: backend,
      environment: environment)
    try program.run("settle;key p")
    return program
  }

  private func frameNumbers(in program: Program, at times: [Double]) throws -> [Int] {
    try times.map {
      Int((Double(try program.shot(after: "seek \($0)")[160, 100].y - 20) / 5).rounded())
    }
  }

  @Test(arguments: kinds.keys.sorted()) func seeksExactlyInPictureAndSound(name: String) throws {
    try sandbox.ffmpeg("\(Self.counter) \(Self.kinds[name] ?? "") trip/\(name)")
    let program = try open(name, environment: sandbox.recordingSound)
    #expect(abs(try #require(program.photo(after: "").playback?.duration) - 4) < 0.1)
    let numbers = [39, 0, 14, 13, 15, 16, 29, 28, 27, 30, 7, 36, 1]
    #expect(try frameNumbers(in: program, at: numbers.map { Double($0) / 10 + 0.05 }) == numbers)
    try program.run("seek 2.5;key p;wait 1;seek 0.5;wait 1")
    _ = try program.finish()
    let tones = try sandbox.recordedTones(every: 0.5)
    #expect(tones == [800, 1000, 400, 600])
  }

  @Test func anEditListHidesTheFramesBeforeItsStart() throws {
    try sandbox.ffmpeg(
      "\(Self.counter) \(Self.h264) whole.mp4",
      then: "ffmpeg -v error -ss 1.2 -i whole.mp4 -c copy trip/a.mp4")
    let grid = try Program(scripted: ["trip"], in: sandbox)
    let cell = try #require(grid.run("settle").cells.first)
    #expect(
      try grid.shot()[cell.rect.center].distance(to: [80, 80, 80]) <= 2
        && abs((cell.duration ?? 0) - 2.8) < 0.05)
    let program = try open("a.mp4", environment: sandbox.recordingSound)
    #expect(try frameNumbers(in: program, at: [0, 2.75, 0.15, 0.35, 0]) == [12, 39, 13, 15, 12])
    try program.run("key p;wait 1.6")
    _ = try program.finish()
    #expect(try sandbox.recordedTones(every: 0.8) == [600, 800])
  }

  @Test(arguments: ["a.mp4", "a.mkv"]) func aVariableRateGoesByTimestamps(name: String) throws {
    try sandbox.ffmpeg(
      "\(Self.counter) -vf \"select='not(between(n,4,24))'\" -vsync vfr \(Self.h264) trip/\(name)")
    #expect(
      try frameNumbers(in: open(name), at: [2.45, 0.25, 2.55, 1.5, 3.05]) == [3, 2, 25, 3, 30])
  }

  @Test(
    arguments: [
      "-vf scale=out_color_matrix=bt601:out_range=tv -pix_fmt yuv420p -colorspace smpte170m",
      "-vf scale=out_color_matrix=bt601:out_range=pc -pix_fmt yuvj420p -colorspace bt470bg",
      "-vf scale=out_color_matrix=bt709:out_range=pc -pix_fmt yuvj444p -colorspace bt709",
      "-vf scale=out_color_matrix=bt2020:out_range=tv -pix_fmt yuv422p10le -colorspace bt2020nc",
      // With no tags, the size decides.
      "-vf scale=1280:536:out_color_matrix=bt709:out_range=tv,setparams=colorspace=unknown -pix_fmt yuv420p",
      "-vf scale=out_color_matrix=bt601:out_range=tv,setparams=colorspace=unknown -pix_fmt yuv420p",
      "-vf scale=1280:720:out_color_matrix=bt709:out_range=tv,setparams=colorspace=unknown -pix_fmt yuv420p",
      "-vf scale=out_color_matrix=bt709:out_range=pc,setfield=tff -pix_fmt yuvj420p -colorspace bt709 -flags +ildct",
      "-vf format=gbrpf32le,zscale=tin=iec61966-2-1:pin=709:t=iec61966-2-1:p=smpte432:m=709:r=tv -pix_fmt yuv420p",
      "-vf format=gbrpf32le,zscale=tin=iec61966-2-1:pin=709:t=smpte2084:p=2020:m=2020_ncl:r=tv:npl=203 -pix_fmt yuv420p10le",
    ], Backend.allCases) func coloursAreRightInPosterAndFrame(coding: String, backend: Backend)
    throws
  {
    try sandbox.ffmpeg(
      "\(Self.still) -sws_flags accurate_rnd -pix_fmt rgb24 a.png",
      then:
        "ffmpeg -v error -loop 1 -i a.png -t 0.2 -sws_flags accurate_rnd \(coding) -crf 4 trip/a.mp4"
    )
    let program = try Program(scripted: ["trip", "--size", "900x700"], in: sandbox, on: backend)
    let cell = try #require(program.run("settle").cells.first)
    let poster = try program.shot().quadrants(in: cell.rect)
    // Highlights roll off from a little under white.
    #expect(poster.matches(Sandbox.quadrants, within: coding.contains("smpte2084") ? 12 : 5))
    #expect(try program.quadrants(after: "key Return;wait 5").matches(poster, within: 2))
  }

  @Test(
    arguments: [
      ([-1, 0, 0, 1], [1, 0, 3, 2]), ([1, 0, 0, -1], [2, 3, 0, 1]),
      ([-1, 0, 0, -1], [3, 2, 1, 0]),
      ([0, -1, 1, 0], [1, 3, 0, 2]), ([0, 1, 1, 0], [0, 2, 1, 3]), ([0, -1, -1, 0], [3, 1, 2, 0]),
    ], Backend.allCases) func turnsMirrorsAndPixelShapeApply(
      turn: (matrix: [Int32], order: [Int]), backend: Backend
    ) throws
  {
    try sandbox.ffmpeg("-loop 1 \(Self.still) -t 0.2 -vf scale=200:200,setsar=3/2 a.mp4")
    var movie = try Data(contentsOf: sandbox.home.appendingPathComponent("a.mp4"))
    let start = try #require(movie.firstRange(of: Data("tkhd".utf8))).lowerBound + 44
    for (place, number) in zip([0, 4, 12, 16], turn.matrix) {
      movie[start + place..<start + place + 4] = withUnsafeBytes(of: (number << 16).bigEndian) {
        Data($0)
      }
    }
    try sandbox.write(movie, to: "a.mp4")
    let program = try open("a.mp4", on: backend)
    #expect(try program.photo(after: "").size == (turn.matrix[0] == 0 ? [200, 300] : [300, 200]))
    #expect(
      try program.quadrants(after: "seek 0.1").matches(turn.order.map { Sandbox.quadrants[$0] }))
  }

  @Test(arguments: ["a.mp4", "a.mkv", "mjpeg.avi", "a.mts"]) func aCutVideoPlaysWhatHasArrived(
    name: String
  ) throws {
    let flags = name == "a.mp4" ? "-movflags faststart" : ""
    try sandbox.ffmpeg(
      "\(Self.counter) \(Self.kinds[name] ?? "") \(flags) trip/\(name)",
      then: "truncate -s $(($(stat -c %s trip/*) * 6 / 10)) trip/*")
    let program = try open(name)
    #expect(try frameNumbers(in: program, at: [1.05]) == [10])
    let state = try program.run("key p;wait 5;wait 0")
    let playback = try #require(state.photo?.playback)
    #expect(
      !playback.playing && playback.position == playback.duration
        && (1.5...3).contains(playback.position))
    #expect(try program.shot()[160, 100].y > 90 && state.message == nil)
  }

  @Test(arguments: ["a.mp4", "a.mkv"]) func soundThatOutlastsThePicturesPlaysToItsEnd(name: String)
    throws
  {
    try sandbox.ffmpeg("\(Self.counter) -vf trim=end=0.5 \(Self.h264) trip/\(name)")
    let program = try open(name, environment: sandbox.recordingSound)
    try program.run("key p;wait 1;wait 1;wait 3")
    _ = try program.finish()
    #expect(try sandbox.recordedTones() == [400, 600, 800, 1000])
  }

  @Test func whatCannotPlayFailsAloneWithItsReason() throws {
    try sandbox.ffmpeg(
      "\(Self.counter) \(Self.h264) trip/sound.mp4 -vn -map 1 trip/e-song.mp4",
      then: """
        cd trip
        head -c 9000 sound.mp4 > a-cut.mp4
        : > b-empty.mov
        printf '#EXTM3U\\n#EXT-X-TARGETDURATION:4\\n#EXTINF:4,\\nsound.mp4\\n#EXT-X-ENDLIST\\n' > c-list.mp4
        printf 'ffconcat version 1.0\\nfile sound.mp4\\n' > d-list.mkv
        sed s/avc1/zzzz/g sound.mp4 > f-codec.mp4
        """)
    let program = try Program(scripted: ["trip"], in: sandbox)
    #expect(
      try program.run("settle").cells.map(\.error) == [
        "Incomplete file", "Empty file", "Not a video", "Not a video", "Has no picture",
        "Unsupported kind of video", nil,
      ])
    let photo = try program.photo(after: "key Return;settle")
    #expect(photo.error == "Incomplete file" && photo.kind == "video" && photo.playback == nil)
  }

  @Test func damageInTheMiddleIsPlayedThrough() throws {
    try sandbox.ffmpeg(
      "\(Self.counter) \(Self.h264) trip/a.mp4",
      then: "dd if=/dev/zero of=trip/a.mp4 bs=1 seek=14000 count=3000 conv=notrunc status=none")
    let program = try open("a.mp4", environment: sandbox.recordingSound)
    #expect(try program.photo(after: "key p;wait 2;wait 1.55").playback?.playing == true)
    #expect(try program.shot()[160, 100].distance(to: [195, 195, 195]) <= 2)
    _ = try program.finish()
    #expect(try sandbox.recordedTones(every: 0.5).suffix(1) == [1000])
  }

  @Test func oneWildTimestampHoldsNothingUp() throws {
    try sandbox.ffmpeg(
      "\(Self.counter) \(Self.h264) -bf 0 -bsf:v \"setts=pts='PTS+if(eq(N,12),90000*3000,0)'\" trip/a.mts"
    )
    let program = try open("a.mts")
    #expect(
      try program.shot(after: "key p;wait 0.9;wait 0.9;wait 0.25")[160, 100].distance(to: [
        120, 120, 120,
      ]) <= 2)
  }

  @Test func aPixelShapeThatOnlyTheCodecStatesApplies() throws {
    try sandbox.ffmpeg(
      "\(Self.still) -vf scale=160:120 -bsf:v h264_metadata=sample_aspect_ratio=3/2 a.mp4",
      then: "LC_ALL=C sed s/pasp/free/ a.mp4 > trip/a.mp4")
    #expect(try open("a.mp4").photo(after: "").size == [240, 120])
  }

  @Test func otherContainersGiveTheirDates() throws {
    try sandbox.ffmpeg(
      "\(Self.still) -metadata creation_time=2021-03-14T22:30:00Z trip/a.mkv -metadata date=2020-08-28 trip/b.avi trip/c_20190102_030405.mp4"
    )
    let program = try Program(scripted: ["trip"], in: sandbox, environment: ["TZ": "Asia/Tokyo"])
    let dates = try ["key Home;key i", "do right", "do right"].map {
      try program.run($0 + ";settle").panel?.first { $0[0] == "Taken" }?[1]
    }
    #expect(dates == ["15 March 2021, 07:30", "28 August 2020", "2 January 2019, 03:04"])
  }
}
