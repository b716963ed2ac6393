import Testing

@testable import Drawing

struct PathDataTests {
  @Test func readsEveryCommand() {
    let expected: [Outline.Segment] = [
      .move([1, 2]), .line([3, 4]), .curve([5, 6], [7, 8], [9, 10]), .close,
    ]
    #expect(Outline(pathData: "M1 2 L3 4 C5 6 7 8 9 10 Z").segments == expected)
  }

  @Test func raisesAQuadraticToTheSameCubic() {
    #expect(Outline(pathData: "M0 0 Q3 3 6 0") == "M0 0 C2 2 4 2 6 0")
  }

  @Test func closingReturnsThePenToTheStart() {
    #expect(Outline(pathData: "M0 0 L9 9 Z Q3 3 6 0") == "M0 0 L9 9 Z C2 2 4 2 6 0")
  }

  @Test(arguments: ["M1,-2L.5,4L5,6", "M1-2 0.5 4 5 6", "\n M 1 -2\tL 0.5 4, 5 6 "])
  func acceptsTheShortFormsOfSVG(pathData: String) {
    let expected: Outline = .lines([[1, -2], [0.5, 4], [5, 6]])
    #expect(Outline(pathData: pathData) == expected)
  }

  @Test(arguments: ["L5", "l5 6", "A1 1 0 0 0 5 6", "L- 6", "C1 2 3 4", "é", "#"])
  func keepsWhatCameBeforeAnError(tail: String) {
    #expect(Outline(pathData: "M1 2 L3 4 " + tail) == "M1 2 L3 4")
  }

  @Test(arguments: ["", " ", "1 2", "M"])
  func drawsNothingWithoutAWholeCommand(pathData: String) {
    #expect(Outline(pathData: pathData).segments.isEmpty)
  }
}
