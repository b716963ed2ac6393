/// Where on the screen a window is to be, in pixels.
struct WindowPlace: Equatable {
  struct Offset: Equatable {
    var distance: Int32
    /// From the right or the bottom, to the same edge of the window.
    var isFromEnd: Bool
  }

  var x: Offset
  var y: Offset

  /// Such as `+10-20`.
  init?(_ text: Substring) {
    let signs: [Character] = text.filter("+-".contains)
    let numbers: [Int16?] = text.split(whereSeparator: "+-".contains).map { Int16($0) }
    guard text.first == signs.first, signs.count == 2, numbers.count == 2, let left = numbers[0],
      let top = numbers[1]
    else { return nil }
    x = Offset(distance: Int32(left), isFromEnd: signs[0] == "-")
    y = Offset(distance: Int32(top), isFromEnd: signs[1] == "-")
  }
}
