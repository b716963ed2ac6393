import TestSupport
import Testing

@testable import Imaging
@testable import Posix

struct HelperMessageTests {
  private let fitted = HelperRequest.render(.fitted(PixelSize(6, 6)), .png, .none)

  private func reply(_ size: PixelSize?, failure: PictureError? = nil) -> HelperReply {
    var reply = HelperReply(confinement: Confinement(hasLandlock: true, hasSeccomp: false))
    reply.info = PictureInfo(size: PixelSize(60, 40), frameDelays: [0.1, 0.25], playCount: 2)
    (reply.size, reply.failure, reply.records) = (size, failure, [[1], []])
    return reply
  }

  @Test(arguments: [
    HelperRequest.render(.preview, .heif, .miniature),
    .render(.thumbnail(side: 9), .qoi, .thumbnail),
    .render(.fitted(PixelSize(3, 4)), .jpeg, .none),
    .render(.frame(7, PixelSize(5, 6)), .gif, .none),
    .render(
      .sheet(TileBlock(level: -2, tiles: PixelRect(x: 1, y: 2, width: 3, height: 4))), .svg, .none),
    .embeddedPreview(isForScreen: true), .embeddedMiniature,
    .unpackThumbnail([1, 2], to: PixelSize(3, 4), .none),
    .unpackMiniatures([[1], [], [2, 3]], side: 16), .inflate([4]), .readXMP([5]),
  ])
  func requestsRoundTripAndSurviveMutation(request: HelperRequest) throws {
    #expect(try HelperRequest(decoding: request.encoded) == request)
    var mutator = ByteMutator(seed: 9)
    for _ in 0..<500 {
      guard
        case .render(let order, _, _) = try? HelperRequest(
          decoding: mutator.mutate(request.encoded)),
        let plan = try? order.plan(for: PictureInfo(size: PixelSize(900, 500), isScalable: true))
      else { continue }
      #expect(PixelRect(plan.whole).contains(plan.region) && !plan.region.isEmpty)
    }
  }

  @Test func repliesRoundTripAndSurviveMutation() throws {
    for reply in [reply(PixelSize(6, 4)), reply(nil, failure: .incomplete)] {
      #expect(try HelperReply(decoding: reply.encoded, to: fitted) == reply)
      var mutator = ByteMutator(seed: 10)
      for _ in 0..<2000 {
        guard let changed = try? HelperReply(decoding: mutator.mutate(reply.encoded), to: fitted)
        else { continue }
        #expect(
          (changed.size?.pixelCount ?? 0) <= 36 && changed.info?.frameDelays.contains(0) != true)
      }
    }
  }

  @Test func anySizeButTheOneAskedForIsRefused() {
    let wrong: [(HelperRequest, PixelSize?)] = [
      (fitted, PixelSize(6, 5)), (fitted, PixelSize(4, 6)), (fitted, nil),
      (.embeddedPreview(isForScreen: true), PixelSize(4000, 3000)),
      (.unpackThumbnail([], to: PixelSize(6, 4), .none), PixelSize(6, 3)),
      (.unpackMiniatures([[], []], side: 16), PixelSize(16, 16)), (.readXMP([]), PixelSize(1, 1)),
    ]
    for (request, size) in wrong {
      #expect((try? HelperReply(decoding: reply(size).encoded, to: request)) == nil, "\(request)")
    }
  }

  @Test func aHelpersOwnWordsAreNeverShown() throws {
    for failure in [PictureError("Visit my site"), .abandoned] {
      #expect(
        try HelperReply(decoding: reply(nil, failure: failure).encoded, to: fitted).failure
          == .damaged)
    }
  }
}
