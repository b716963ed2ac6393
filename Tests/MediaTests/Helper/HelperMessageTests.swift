import TestSupport
import Testing

@testable import Imaging
@testable import Posix

struct HelperMessageTests {
  private static let info = PictureInfo(
    size: PixelSize(60, 40), frameDelays: [0.1, 0.25], playCount: 2)

  @Test(arguments: [
    RenderOrder.preview, .thumbnail(side: 9), .fitted(PixelSize(3, 4)), .frame(7, PixelSize(5, 6)),
    .sheet(TileBlock(level: -2, tiles: PixelRect(x: 1, y: 2, width: 3, height: 4))),
  ])
  func requestsRoundTripAndSurviveMutation(order: RenderOrder) throws {
    let request = HelperRequest(path: FilePath(bytes: [0x2F, 0xFF, 0x0A]), order: order)
    #expect(try HelperRequest(decoding: request.encoded) == request)
    var mutator = ByteMutator(seed: 9)
    for _ in 0..<1000 {
      guard let changed = try? HelperRequest(decoding: mutator.mutate(request.encoded)),
        let plan = try? changed.order.plan(
          for: PictureInfo(size: PixelSize(900, 500), isScalable: true))
      else { continue }
      #expect(PixelRect(plan.whole).contains(plan.region) && !plan.region.isEmpty)
    }
  }

  @Test(arguments: [
    HelperReply.failure(.damaged), .noPixels(info),
    .pixels(info, size: PixelSize(6, 4), isOpaque: true),
  ])
  func repliesRoundTripAndSurviveMutation(reply: HelperReply) throws {
    #expect(try HelperReply(decoding: reply.encoded) == reply)
    var mutator = ByteMutator(seed: 10)
    for _ in 0..<2000 {
      guard
        case .pixels(let info, let size, _) = try? HelperReply(
          decoding: mutator.mutate(reply.encoded))
      else { continue }
      #expect((1...Limits.bitmapPixelCount).contains(size.pixelCount))
      #expect(info.size.pixelCount > 0 && info.frameDelays.allSatisfy { $0 > 0 })
    }
  }
}
