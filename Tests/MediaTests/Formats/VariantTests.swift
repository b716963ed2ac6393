import TestSupport
import Testing

@testable import Imaging

/// Other files of the kinds that the cases stand for, made by the formats' own tools.
struct VariantTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()

  /// Makes `plain.png`, `clear.png` with an alpha for each quadrant, and `p3.png` with its profile.
  init() throws {
    folder = try ScratchFolder()
    try folder.run(
      """
      convert $cases/alpha.webp -sample 96x64 -strip PNG32:clear.png
      convert clear.png -alpha off PNG24:plain.png
      convert $cases/display-p3.jpg -sample 96x64 PNG24:p3.png
      """)
  }

  private func bitmap(_ command: String) throws -> Bitmap {
    try folder.run("{ \(command); } > /dev/null; mv out.* made")
    return try harness.bitmap(folder["made"])
  }

  @Test(arguments: [
    "convert plain.png BMP2:out.bmp", "convert plain.png BMP3:out.bmp",
    "convert plain.png -type palette -compress RLE BMP3:out.bmp",
    "convert plain.png -type palette -compress none BMP3:out.bmp",
    "convert plain.png -define bmp:subtype=RGB565 out.bmp", "convert p3.png out.bmp",
    "convert plain.png -interlace PNG PNG48:out.png", "convert p3.png PNG48:out.png",
    "cp p3.png out.png", "convert p3.png out.tif",
    "convert p3.png -depth 16 -endian MSB TIFF64:out.tif",
    "convert plain.png -type palette out.tif",
    "convert plain.png -interlace plane -type truecolor out.tif",
    "convert p3.png -depth 32 -define quantum:format=floating-point -compress zip out.tif",
    "convert plain.png -colorspace Lab -type truecolor out.tif",
    "convert plain.png -interlace GIF out.gif",
    "cwebp -quiet -lossless -metadata icc p3.png -o out.webp", "avifenc -s 10 p3.png out.avif",
    "avifenc -s 10 -d 10 -r limited --cicp 1/13/1 plain.png out.avif",
    "convert p3.png -strip PNG24:bare.png; avifenc -s 10 --cicp 12/13/6 bare.png out.avif",
    "heif-enc -b 10 -o out.heic p3.png",
    "heif-enc --matrix_coefficients=1 --full_range_flag=0 -o out.heic plain.png",
    "cjxl --quiet p3.png out.jxl",
    "convert plain.png PNG48:deep.png; cjxl --quiet -d 0 deep.png out.jxl",
    "convert plain.png -colorspace RGB f.pfm; cjxl --quiet -d 0 -x color_space=RGB_D65_SRG_Rel_Lin f.pfm out.jxl",
    "convert plain.png -quality 98 -sampling-factor 4:1:1 out.jpg",
    "convert plain.png out.ppm", "convert plain.png -depth 16 out.ppm",
    "convert plain.png -depth 10 out.ppm",
    "convert plain.png -depth 6 out.ppm",
    "convert plain.png -comment 'a note' -compress none out.ppm",
    "printf %s \"$(convert plain.png -compress none ppm:- | sed 's/ *$//')\" > out.ppm",
    "convert plain.png -compress none ppm:- | sed 's/$/\\r/' > out.ppm",
    "pngtopnm plain.png | ppmtotga -rgb > out.tga",
    "pngtopnm plain.png | ppmtotga -rgb -norle > out.tga",
    "pngtopnm plain.png | ppmtotga -cmap > out.tga", "pngtopnm plain.png | pamtoqoi > out.qoi",
    "pngtopnm plain.png | pamtotga -cmap16 > out.tga",
    "pngtopnm plain.png | pamtoqoi > out.qoi; echo pad >> out.qoi",
    "icotool -c -o out.ico plain.png", "convert plain.png -type palette out.ico",
    "convert -size 16x16 xc:red small.png; icotool -c -o out.ico small.png -r plain.png small.png",
    "cp $cases/tone-map.heic out.heic; exiftool -q -overwrite_original -XMP:Title=Pier out.heic",
    "convert p3.png -alpha on -channel A -evaluate set 9% +channel -define tiff:alpha=unspecified out.tif",
    "convert clear.png -depth 16 -type truecoloralpha -define tiff:alpha=unspecified out.tif",
  ])
  func itShowsTheSameColours(command: String) throws {
    try bitmap(command).expectQuadrants(tolerance: 8)
  }

  @Test(arguments: [
    "convert clear.png out.bmp", "convert clear.png PNG64:out.png",
    "convert clear.png -type truecoloralpha out.tif",
    "convert clear.png -type truecoloralpha -depth 16 out.tif", "avifenc -s 10 clear.png out.avif",
    "avifenc -s 10 --premultiply clear.png out.avif", "cjxl --quiet -d 0 clear.png out.jxl",
    "heif-enc -L -o out.heic clear.png", "cjxl --quiet clear.png out.jxl",
    "pngtopam -alphapam clear.png | pamtoqoi > out.qoi",
    "pngtopam -alphapam clear.png | pamtotga -rgb > out.tga",
    "icotool -c -o out.ico clear.png", "icotool -c -o out.ico -r clear.png",
    "vips tiffsave clear.png out.tif --premultiply",
    "convert p3.png \\( clear.png -alpha extract \\) -compose copyopacity -composite PNG32:out.png",
  ])
  func itKeepsItsTransparency(command: String) throws {
    try bitmap(command).expectQuadrants(alpha: [255, 192, 128, 64], tolerance: 8)
  }

  @Test(arguments: 2...8)
  func orientationIsAppliedOnceInEveryContainer(exif: Int) throws {
    let source = "$cases/orientation-\(exif).jpg"
    let transform = [
      "--imir 1", "--irot 2", "--imir 0", "--irot 1 --imir 0", "--irot 3", "--irot 3 --imir 0",
      "--irot 1",
    ]
    for command in [
      "vips copy \(source) out.tif", "vips copy \(source) out.png", "vips copy \(source) out.webp",
      "cjxl --quiet \(source) out.jxl",
      "convert \(source) -strip -sample 20% PNG24:s.png; avifenc -s 10 \(transform[exif - 2]) s.png out.avif",
    ] {
      let upright = try bitmap(command)
      #expect(upright.size.width * 2 == upright.size.height * 3, "\(command)")
      upright.expectQuadrants(tolerance: 8, "\(command)")
    }
  }

  @Test func aHEICsCodedColourIsConverted() throws {
    var bytes = try PictureCase.path("display-p3.heic").contents()
    let box = try #require(bytes.firstRange(of: "colrprof".utf8)).lowerBound
    bytes.replaceSubrange(
      box + 4..<box + 15, with: Array("nclx".utf8) + [0, 12, 0, 13, 0, 6, 0x80])
    try harness.bitmap(folder.write(bytes, to: "a.heic")).expectQuadrants(tolerance: 8)
  }

  @Test func aCMYKTIFFUsesItsProfile() throws {
    let expected = try #require(PictureCase.all["cmyk-profile.jpg"]?.quadrants)
    try bitmap("convert $cases/cmyk-profile.jpg out.tif").expectQuadrants(expected, tolerance: 8)
  }

  /// A signal of 58% is reference white in PQ, and 75% in HLG.
  @Test(arguments: [(16, 58), (18, 75)])
  func highDynamicRangeWhiteIsBright(transfer: Int, percent: Int) throws {
    let white = try bitmap(
      "convert -size 16x16 xc:'gray(\(percent)%)' PNG24:w.png; avifenc -s 10 -d 10 --cicp 9/\(transfer)/9 w.png out.avif"
    )
    #expect(white.channels(x: 8, y: 8).prefix(3).allSatisfy { (220...245).contains($0) })
  }

  @Test(arguments: [
    "convert grey.png -depth 16 out.pgm", "convert grey.png -compress none out.pgm",
    "convert grey.png out.pbm",
    "convert grey.png -compress none out.pbm",
    "pngtopnm grey.png | pamdepth 255 | ppmtotga -mono > out.tga",
    "cjxl --quiet grey.png out.jxl",
    "convert grey.png -depth 8 -alpha transparent -type grayscalealpha -define tiff:alpha=unspecified out.tif",
  ])
  func greyStaysGrey(command: String) throws {
    try folder.run("convert plain.png -channel R -separate +channel -threshold 50% grey.png")
    try bitmap(command).expectQuadrants([255, 0, 0, 255].map { [$0, $0, $0] })
  }

  @Test(arguments: ["ppm", "tga", "qoi", "ico"]) func halfOfASimpleFormatIsIncomplete(
    ending: String
  ) throws {
    try folder.run(
      """
      pngtopnm plain.png > a.ppm; ppmtotga -rgb a.ppm > a.tga; pamtoqoi a.ppm > a.qoi; icotool -c -o a.ico plain.png
      head -c $(($(wc -c < a.\(ending)) / 2)) a.\(ending) > half
      """)
    #expect(try harness.failure(folder["half"]) == .incomplete)
  }

  @Test(
    arguments: [
      // A palette that starts at 10; pixels of 15 bits.
      ([0, 1, 1, 10, 0, 1, 0, 24], [8, 0, 0, 0, 255, 10]),
      ([0, 0, 2, 0, 0, 0, 0, 0], [15, 0, 0, 0x7C]),
    ] as [([UInt8], [UInt8])])
  func aRareTGAIsRed(start: [UInt8], end: [UInt8]) throws {
    let path = try folder.write(start + [0, 0, 0, 0, 1, 0, 1, 0] + end, to: "a.tga")
    #expect(try harness.bitmap(path).channels(x: 0, y: 0) == [255, 0, 0, 255])
  }

  @Test func aHEICsPreviewComesWhenThePictureIsWantedToo() throws {
    try folder.run(
      "vips autorot $cases/orientation-1.jpg big.png; heif-enc -t 192 -o a.heic big.png")
    let preview = try harness.results(folder["a.heic"], [.preview, .actualSize])[0].get()
    #expect(preview.info.size == PixelSize(600, 400))
    #expect(preview.levels.first?.size == PixelSize(192, 128))
    preview.levels.first?.expectQuadrants(tolerance: 8)
  }
}
