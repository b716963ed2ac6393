import Layout
import Testing

@Suite struct ZoomTests {
  let window = Rect(x: 0, y: 0, width: 1200, height: 900)

  @Test func fitAndFillKeepTheShape() {
    let wide = Size(width: 300, height: 100)
    #expect(window.fit(wide) == Rect(x: 0, y: 250, width: 1200, height: 400))
    #expect(window.fill(wide) == Rect(x: -750, y: 0, width: 2700, height: 900))
    #expect(window.fit(.zero).size == .zero)
  }

  @Test func zoomKeepsTheAnchorUntilAnEdgeWouldShow() {
    let fitted = window.fit(Size(width: 3, height: 1))
    let bounds = ZoomBounds(fitted: fitted, viewport: window, actualWidth: 6000)
    #expect(bounds.actualZoom == 5 && bounds.maximumZoom == 10)
    let pan = bounds.pan(zooming: fitted, to: 2, about: Point(x: 300, y: 300))
    #expect(bounds.frame(zoom: 2, pan: pan) == Rect(x: -300, y: 50, width: 2400, height: 800))
  }

  @Test func levelIsTheCoarsestSharpOne() {
    let size = Size(width: 30_000, height: 2001)
    let levels = [3, 1, 0.51, 0.5, 0.26, 0.01].map(TilePyramid(size: size).level)
    #expect(levels == [0, 0, 0, 1, 1, 6])
    #expect(TilePyramid(size: size, finestLevel: -8).level(forScale: 3) == -2)
  }

  @Test(arguments: [-1, 0, 1, 3]) func tilesCoverAnAreaExactlyOnce(level: Int) {
    let pyramid = TilePyramid(size: Size(width: 4097, height: 2001), finestLevel: -1)
    let area = Rect(x: 2900.5, y: -40, width: 1500, height: 1300)
    let parts = pyramid.tiles(level: level, covering: area).map {
      pyramid.frame(of: $0).intersection(area)
    }
    #expect(!parts.contains(nil))
    let covered = parts.reduce(0.0) { $0 + ($1?.width ?? 0) * ($1?.height ?? 0) }
    #expect(abs(covered - 1196.5 * 1260) < 1e-3)
  }
}
