import Layout
import Posix

/// Where a collection comes from: a folder, a list of paths, a feed, a server or the samples.
package protocol Source: Sendable {
  /// A title for the collection until it has been listed.
  var name: String { get }
  var capabilities: Capabilities { get }
  var style: PictureStyle { get }
  /// What its tile stands for, if it is a folder.
  var folder: Location? { get }

  /// Blocks.
  mutating func list(until cancellation: Cancellation) throws(SourceError) -> Contents
  /// The source for one of `Contents.folders`.
  func entering(_ folder: Location) -> (any Source)?
}

extension Source {
  package var style: PictureStyle { PictureStyle() }
  package var folder: Location? { nil }
  package func entering(_ folder: Location) -> (any Source)? { nil }
}

package struct Capabilities: OptionSet, Sendable {
  package static let trash: Capabilities = Capabilities(rawValue: 1)
  /// The order in which it lists its pictures means something.
  package static let ownOrder: Capabilities = Capabilities(rawValue: 2)
  /// Nothing tells of its changes, so it is listed again on `Request.refresh`.
  package static let refresh: Capabilities = Capabilities(rawValue: 4)
  /// Listing it waits for the network, so it opens empty until its first refresh.
  package static let remote: Capabilities = Capabilities(rawValue: 8)
  /// Its pictures are files on this machine, which can have sidecars and be copied or moved.
  package static let files: Capabilities = Capabilities(rawValue: 16)

  /// Others add to it at any time, so it is listed again now and then even without a slideshow.
  package static let polled: Capabilities = Capabilities(rawValue: 32)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }
}

/// How a source's pictures are presented. Sizes are in points.
package struct PictureStyle: Sendable {
  package var noun: String = "picture"
  /// In a grid. Nil fills the columns.
  package var cellSize: Size?
  /// In the viewer. Nil fills the window.
  package var openSize: Size?
  /// Whether a placeholder and a checkerboard lie behind each picture.
  package var hasBacking: Bool = true
  /// Whether they get only what their transition has of its own, as in the classic demos.
  package var isBare: Bool = false

  package init() {}
}

/// What a source holds.
package struct Contents: Sendable {
  package let title: String
  /// The number of pictures.
  package let count: Int
  /// In no order.
  package var folders: [Location] = []
  /// The pictures' numbers in the order of their names, where the source has a quick way to that.
  package var byName: [Int]?
  /// The number of the one picture that was asked for.
  package var opening: Int?
  package var shortfall: Shortfall?
  private let asset: @Sendable (Int) -> Asset

  package init(title: String, count: Int, asset: @escaping @Sendable (Int) -> Asset) {
    self.title = title
    self.count = count
    self.asset = asset
  }

  package init(title: String, assets: [Asset]) {
    self.init(title: title, count: assets.count) { assets[$0] }
  }

  package subscript(number: Int) -> Asset { asset(number) }
}

/// Why a source can't be listed.
package struct SourceError: Error, Equatable, Sendable {
  /// One line.
  package let message: String

  package init(_ message: String) { self.message = message }
}
