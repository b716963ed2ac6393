import Glibc

/// A position on a canvas, with y pointing down.
package typealias Vertex = SIMD2<Double>

extension Vertex {
  /// The point `radius` from the origin, `angle` radians clockwise from the x axis.
  package static func polar(_ radius: Double, _ angle: Double) -> Vertex {
    Vertex(radius * cos(angle), radius * sin(angle))
  }
}

/// Lines and Bézier curves to fill or stroke. A string literal is path data.
package struct Outline: Equatable, Sendable {
  package enum Segment: Equatable {
    case move(Vertex)
    case line(Vertex)
    case curve(Vertex, Vertex, Vertex)
    case close
  }

  package var segments: [Segment]

  package init(segments: [Segment] = []) { self.segments = segments }

  package static func += (outline: inout Outline, other: Outline) {
    outline.segments += other.segments
  }

  /// Straight lines through the points. A fill closes them.
  package static func lines(_ points: [Vertex]) -> Outline {
    var segments: [Segment] = points.map(Segment.line)
    if let first = points.first { segments[0] = .move(first) }
    return Outline(segments: segments)
  }

  /// A Catmull-Rom spline through the points.
  package static func spline(_ points: [Vertex], closed: Bool = false) -> Outline {
    let count: Int = points.count
    func point(_ index: Int) -> Vertex {
      points[closed ? (index + count) % count : min(max(index, 0), count - 1)]
    }
    var segments: [Segment] = [.move(points[0])]
    for index in 0..<(closed ? count : count - 1) {
      let start: Vertex = point(index)
      let end: Vertex = point(index + 1)
      let leaving: Vertex = (end - point(index - 1)) / 6
      let arriving: Vertex = (point(index + 2) - start) / 6
      segments.append(.curve(start + leaving, end - arriving, end))
    }
    return Outline(segments: closed ? segments + [.close] : segments)
  }

  package static func box(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> Outline {
    let right: Double = x + width
    let bottom: Double = y + height
    return lines([Vertex(x, y), Vertex(right, y), Vertex(right, bottom), Vertex(x, bottom)])
  }

  package static func disc(_ center: Vertex, _ radius: Double) -> Outline {
    oval(center, radius, radius)
  }

  package static func oval(_ center: Vertex, _ radiusX: Double, _ radiusY: Double) -> Outline {
    // The handle length that brings a cubic closest to a quarter circle.
    let handle = 0.552_285
    var from = Vertex(radiusX, 0)
    var to = Vertex(0, radiusY)
    var segments: [Segment] = [.move(center + from)]
    for _ in 0..<4 {
      let start: Vertex = center + from
      let end: Vertex = center + to
      segments.append(.curve(start + to * handle, end + from * handle, end))
      (from, to) = (to, -from)
    }
    return Outline(segments: segments + [.close])
  }

  /// A level sliver, pointed at both ends.
  package static func lens(_ center: Vertex, _ radiusX: Double, _ radiusY: Double) -> Outline {
    unitLens.placed(at: center, scale: Vertex(radiusX, radiusY))
  }

  private static let unitLens: Outline = "M-1 0 Q0 -2 1 0 Q0 2 -1 0 Z"

  /// This outline scaled and then turned about the origin, which is then moved to `origin`.
  package func placed(at origin: Vertex, scale: Vertex = .one, angle: Double = 0) -> Outline {
    let across: Vertex = .polar(scale.x, angle)
    let down: Vertex = .polar(scale.y, angle + .pi / 2)
    func place(_ point: Vertex) -> Vertex {
      let offset: Vertex = across * point.x + down * point.y
      return origin + offset
    }
    return Outline(
      segments: segments.map { (segment: Segment) -> Segment in
        switch segment {
        case .move(let point): .move(place(point))
        case .line(let point): .line(place(point))
        case .curve(let first, let second, let end): .curve(place(first), place(second), place(end))
        case .close: .close
        }
      })
  }
}
