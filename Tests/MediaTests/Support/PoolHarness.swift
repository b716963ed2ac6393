import Foundation
import Testing

@testable import Helpers
@testable import Imaging
@testable import Media
@testable import Posix

/// A decode pool that a test can wait on. It has no thumbnail cache unless it is given one.
final class PoolHarness: Sendable {
  /// Only ends a test that would otherwise hang.
  static let hangSeconds = 300.0

  let pool: DecodePool
  let helpers: HelperSupply
  private let posts = Monitor(0)

  init(
    helpers supply: HelperSupply.Options = .init(),
    _ configure: (inout DecodeOptions) -> Void = { _ in }
  ) {
    helpers = HelperSupply(supply)
    var options = DecodeOptions()
    (options.helpers, options.patience) = (helpers, Self.hangSeconds)
    options.cacheFolder = nil
    options.workerCount = 2
    options.timeLimit = Self.hangSeconds
    configure(&options)
    pool = DecodePool(options: options) { [posts] in posts.change { $0 += 1 } }
  }

  /// How often the pool has called `wake`.
  var postCount: Int { posts.withLock { $0 } }

  func waitForPosts(_ count: Int) throws {
    let arrived = posts.wait(until: Uptime.now + Self.hangSeconds) { $0 >= count ? true : nil }
    try #require(arrived == true)
  }

  func next() throws -> Decoded {
    while true {
      let seen = postCount
      if let decoded = pool.take() { return decoded }
      try waitForPosts(seen + 1)
    }
  }

  /// Wants all the renditions at once, and returns their results in the same order.
  func results(_ path: FilePath, _ renditions: [Rendition]) throws -> [Result<
    Picture, PictureError
  >] {
    pool.want(renditions.map { DecodeRequest(source: .file(path), rendition: $0) })
    let decoded = try renditions.map { _ in try next() }
    return try renditions.map { rendition in
      try #require(decoded.first { $0.request.rendition == rendition }).result
    }
  }

  func picture(_ path: FilePath, _ rendition: Rendition = .actualSize) throws -> Picture {
    try results(path, [rendition])[0].get()
  }

  func bitmap(_ path: FilePath, _ rendition: Rendition = .actualSize) throws -> Bitmap {
    try #require(try picture(path, rendition).levels.first)
  }

  /// Nil when it decodes.
  func failure(_ path: FilePath, _ rendition: Rendition = .actualSize) throws -> PictureError? {
    if case .failure(let error) = try results(path, [rendition])[0] { error } else { nil }
  }
}

extension Rendition {
  static let actualSize = Rendition.fitted(.unbounded)
}

extension PixelSize {
  static let unbounded = PixelSize(1 << 17, 1 << 17)

  init(_ width: Int, _ height: Int) { self.init(width: width, height: height) }
}

/// Waits for something that gives no signal of its own, such as another process ending.
func pollUntil(_ condition: () throws -> Bool) throws {
  let deadline = Uptime.now + PoolHarness.hangSeconds
  while try !condition() {
    try #require(Uptime.now < deadline)
    usleep(5000)
  }
}
