import Animation
import Glibc
import Layout

/// The grid between two levels. Both are scaled to one size of cell and lined up on one picture,
/// and the one fades into the other.
///
/// What shows follows from `position` alone, so the zoom can be reversed on any frame.
struct PlaneZoom {
  /// The part of the way from a level to the next denser one in which that fades in. It is early,
  /// since the first is by then narrower than the window.
  private static let fade: ClosedRange<Double> = 0.12...0.62

  /// A level, and the point of its content that stays at the focus.
  private struct Stop {
    var level: Level
    var pivot: Point
  }

  /// The picture that the levels line up on, and where it was at first.
  let anchor: ScrollAnchor
  let start: Point
  /// The columns of the levels on the way, in order.
  private(set) var ladder: [Int]
  /// The level that it is heading for. Nil while fingers hold it.
  private(set) var target: Int?
  var focusY: Double
  /// The grid's scroll offset when `focusY` last followed it.
  var scrollOffset: Double?
  /// The logarithm of how many cells would fill the window's width.
  private var position: Animated<Double>
  private var focusX: Animated<Double>
  /// Points by which it still lies past an end, from a rubber band that was stretched.
  private var slack: Animated<Double>
  private let levels: Levels
  /// As the grid has it.
  private let bottomInset: Double
  private var stops: [Int: Stop] = [:]

  /// Takes over from the planes that are showing, the plainest first, with nothing moving.
  init?(
    planes: [Plane], after last: PlaneZoom?, overscroll: Double, at point: Point, levels: Levels,
    bottomInset: Double
  ) {
    let main: Plane = planes[0]
    guard var anchor = ScrollAnchor(in: main.level, scroll: 0, at: main.content(at: point)) else {
      return nil
    }
    anchor.fraction = Point(
      x: anchor.fraction.x.clamped(to: 0...1), y: anchor.fraction.y.clamped(to: 0...1))
    // No finger means one part of a tiny cell.
    if main.level.isTiny { anchor.fraction = Point(x: 0.5, y: 0.5) }
    self.anchor = anchor
    self.levels = levels
    self.bottomInset = bottomInset
    start = main.origin + anchor.point(in: main.level) * main.scale
    position = last?.position ?? Animated(log(Double(main.level.columns)), tolerance: 0.0004)
    slack = last?.slack ?? Animated(-overscroll, tolerance: 0.1)
    slack.animate(to: 0, with: .reflow)
    (focusX, focusY) = (Animated(start.x, tolerance: 0.1), start.y - slack.value)
    ladder = last?.ladder ?? [main.level.columns]
    for plane in planes {
      stops[plane.level.columns] = Stop(level: plane.level, pivot: plane.content(at: start))
    }
    ladder = levels.stops(with: [], notBetween: bracket)
    prepareStops()
  }

  var columns: Double { exp(position.value) }

  var focus: Point { Point(x: focusX.value, y: focusY) }

  var isMoving: Bool { !position.isSettled || !focusX.isSettled || !slack.isSettled }

  var hasLanded: Bool { target != nil && !isMoving }

  /// The plane that shows most, and any other with its opacity.
  var planes: (main: Plane, other: (plane: Plane, opacity: Double)?) {
    let (sparse, dense) = (bracket.lowerBound, bracket.upperBound)
    let part: Double =
      (progress - Self.fade.lowerBound) / (Self.fade.upperBound - Self.fade.lowerBound)
    guard part > 0, part < 1 else { return (plane(columns: part <= 0 ? sparse : dense), nil) }
    let weight: Double = part * part * (3 - 2 * part)
    return weight < 0.5
      ? (plane(columns: sparse), (plane(columns: dense), weight))
      : (plane(columns: dense), (plane(columns: sparse), 1 - weight))
  }

  /// The level at which it comes to rest, as it will lie.
  var landing: Plane {
    let stop: Stop = stop(columns: target ?? planes.main.level.columns)
    return plane(of: stop, scale: 1, x: stop.pivot.x, slack: 0)
  }

  /// A level of the ladder as it would lie at its own size, for fetching ahead.
  func preview(columns: Int) -> Plane {
    plane(of: stop(columns: columns), scale: 1, x: focus.x, slack: 0)
  }

  /// The first level off the wall, once a zoom on the wall is near it and may be heading there.
  var wallExit: Int? {
    let exit: Int? = ladder.last { $0 <= levels.beforeWall }
    return exit.flatMap {
      (Double($0)..<4 * Double($0)).contains(columns) && target ?? 0 <= $0 ? $0 : nil
    }
  }

  /// The levels on either side, or the same twice at a level and past the ends.
  var bracket: ClosedRange<Int> {
    let now: Double = columns
    let sparse: Int? = ladder.last { Double($0) <= now + 1e-9 }
    let dense: Int? = ladder.first { Double($0) >= now - 1e-9 }
    return (sparse ?? ladder[0])...(dense ?? ladder[ladder.count - 1])
  }

  // MARK: Changes

  mutating func hold(columns: Double, focus: Point) {
    position.jump(to: log(columns))
    focusX.jump(to: focus.x)
    (focusY, target) = (focus.y, nil)
    prepareStops()
  }

  /// Lets go. `rate` is how fast the logarithm of the columns was growing, a second.
  mutating func release(rate: Double) {
    let onward: Int = progress > (rate > 0 ? 0.3 : 0.7) ? bracket.upperBound : bracket.lowerBound
    let columns: Int = abs(rate) > 0.2 ? onward : planes.main.level.columns
    // Any faster would overshoot, and give a glimpse of the level beyond.
    let fastest: Double = (log(Double(columns)) - position.value) * 18
    head(to: columns, velocity: rate.clamped(to: min(0, fastest)...max(0, fastest)))
  }

  /// A level between the two that are showing gives way to the nearer of those.
  mutating func head(to wanted: Int, velocity: Double? = nil) {
    let between: ClosedRange<Int> = bracket
    let nearer: Int =
      wanted * wanted < between.lowerBound * between.upperBound
      ? between.lowerBound : between.upperBound
    let columns: Int = between.contains(wanted) ? nearer : wanted
    if !ladder.contains(columns) { ladder = levels.stops(with: [columns], notBetween: between) }
    target = columns
    stops[columns] = stop(columns: columns)
    position.animate(to: log(Double(columns)), with: .reflow, velocity: velocity)
    focusX.animate(to: stop(columns: columns).pivot.x, with: .reflow)
    prepareStops()
  }

  mutating func advance(by seconds: Double) {
    position.advance(by: seconds)
    focusX.advance(by: seconds)
    slack.advance(by: seconds)
    prepareStops()
  }

  // MARK: Placing the levels

  /// From 0 at the sparser level to 1 at the denser.
  private var progress: Double {
    let (low, high) = (log(Double(bracket.lowerBound)), log(Double(bracket.upperBound)))
    return high > low ? (position.value - low) / (high - low) : 0
  }

  private func plane(columns own: Int) -> Plane {
    plane(of: stop(columns: own), scale: Double(own) / columns, x: focus.x, slack: slack.value)
  }

  /// The ends of the content keep to the window's edges, even if the pivot must leave the focus.
  private func plane(of stop: Stop, scale: Double, x: Double, slack: Double) -> Plane {
    let window: Size = levels.viewport.size
    let lowest: Double = levels.contents.top * (1 - scale)
    let highest: Double =
      window.height - stop.level.contentHeight * scale - (stop.level.isWall ? 0 : bottomInset)
    let y: Double = min(max(focusY - stop.pivot.y * scale, highest), lowest)
    return Plane(
      level: stop.level, origin: Point(x: x - stop.pivot.x * scale, y: y + slack), scale: scale,
      window: window)
  }

  /// Laying out a mosaic goes over the whole collection, so each level is laid out once.
  private mutating func prepareStops() {
    let place: Int = ladder.firstIndex(of: bracket.lowerBound) ?? 0
    let near: [Int] = ladder.dropFirst(max(0, place - 1)).prefix(3) + [wallExit].compactMap { $0 }
    for columns in near where stops[columns] == nil {
      stops[columns] = stop(columns: columns)
    }
  }

  private func stop(columns: Int) -> Stop {
    if let known = stops[columns] { return known }
    let plain: Level = levels.level(columns: columns)
    let room: Double = plain.contentHeight - levels.viewport.size.height
    let scroll: Double = anchor.point(in: plain).y - start.y
    // Near an end the picture can't stay at the focus anyway, and a gap would be for nothing.
    if abs(scroll - scroll.clamped(to: 0...max(0, room))) < plain.cellSize.height {
      let level: Level =
        room > 0 || !plain.isWall ? levels.level(plain, placing: anchor, at: start.x) : plain
      let pivot: Point = anchor.point(in: level)
      if abs(pivot.x - start.x) < max(plain.cellSize.width, 2 * level.frame(of: anchor.index).width)
      {
        return Stop(level: level, pivot: pivot)
      }
    }
    // The columns still line up, which keeps the fade calm.
    let grid: GridLayout = plain.grid
    let left: Double =
      grid.padding + Double(grid.column(nearest: start.x)) * (grid.cellSize.width + grid.spacing)
    let x: Double = plain.mosaic == nil ? left + anchor.fraction.x * grid.cellSize.width : start.x
    return Stop(level: plain, pivot: Point(x: x, y: anchor.point(in: plain).y))
  }
}
