/// A test's setting whose screen shows `Sandbox`'s flat pictures.
protocol ScreenStage {
  var screen: TouchScreen { get }
}

extension ScreenStage {
  /// Waits until each point shows a picture's colour, or black for nil.
  func expect(_ points: (x: Int, y: Int, picture: Int?)..., line: Int = #line) throws {
    do {
      try screen.waitForScreen { shot in
        points.allSatisfy {
          shot.rgb(x: $0.x, y: $0.y).distance(to: $0.picture.map(Sandbox.colour) ?? .zero) <= 3
        }
      }
    } catch {
      let shot = try screen.screenshot()
      throw XServerError("Line \(line) found \(points.map { shot.rgb(x: $0.x, y: $0.y) })")
    }
  }
}
