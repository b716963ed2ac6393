import Imaging
import Posix

/// A clip that a helper of its own keeps open, for as long as this lasts. One thread uses it, and
/// all of it blocks.
package final class HeldClip {
  /// What a decoder's reference frames and threads hold for each pixel of the picture.
  private static let heldBytesPerPixel: Int = 48

  private let file: OpenFile
  private let helpers: HelperSupply
  private let isWanted: () -> Bool
  private var helper: HelperProcess?
  private var pixelCount: Int = 0

  package init(_ file: OpenFile, helpers: HelperSupply, isWanted: @escaping () -> Bool) {
    self.file = file
    self.helpers = helpers
    self.isWanted = isWanted
  }

  deinit {
    guard helper != nil else { return }
    _ = try? helpers.ask(
      .clip(.close), file: nil, expectedBytes: 0, limit: limit, holding: &helper)
    helper?.channel.releasePixels()
    helper.map(helpers.giveBack)
  }

  package func describe() throws(PictureError) -> PictureInfo {
    guard let info = try ask(.describe).info else { throw .helperCrashed }
    pixelCount = info.size.pixelCount
    return info
  }

  package func frame(_ order: FrameOrder) throws(PictureError) -> (bitmap: Bitmap, span: FrameSpan)
  {
    let answer: HelperAnswer = try ask(
      .frame(order), expectedBytes: Self.heldBytesPerPixel * pixelCount)
    guard let bitmap = answer.bitmap, let span = FrameSpan(record: answer.records.first) else {
      throw .helperCrashed
    }
    return (bitmap, span)
  }

  /// There are fewer at the end.
  package func sound(_ samples: Range<Int>) throws(PictureError) -> [UInt8] {
    try ask(.sound(samples)).records.first ?? []
  }

  func ask(_ request: ClipRequest, expectedBytes: Int = 0) throws(PictureError) -> HelperAnswer {
    try helpers.ask(
      .clip(request), file: file, expectedBytes: expectedBytes, limit: limit, holding: &helper)
  }

  private var limit: TimeLimit { TimeLimit(seconds: HelperSupply.briefSeconds, isWanted: isWanted) }
}
