/// One picture of a slide.
struct SlidePart {
  let index: Int
  /// Nil for a picture that is alone.
  var isSecond: Bool?
  var isPrevious: Bool = false
}
