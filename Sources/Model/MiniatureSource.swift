/// The tiny stored thumbnails of one collection, from which the far levels of the grid are drawn.
package protocol MiniatureSource: AnyObject, Sendable {
  /// Blocks, and may be called on any thread. For each of `ids` that has a miniature, `body` gets
  /// its index in the slice and its middle square: `side` rows of `side` opaque ARGB pixels.
  ///
  /// `side` is the least that is quick to read and at least `leastSide`, or else the most there is.
  /// Up to 8 takes no decoding, so a whole collection can be read at that size.
  func read(
    _ ids: ArraySlice<AssetID>, leastSide: Int,
    body: (_ index: Int, _ side: Int, _ pixels: UnsafeBufferPointer<UInt32>) -> Void)
}
