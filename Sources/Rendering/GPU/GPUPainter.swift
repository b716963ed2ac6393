import CSDL2
import Gallery
import Imaging
import Layout

/// Draws textured triangles through an accelerated SDL renderer.
package final class GPUPainter: Painter {
  package private(set) var name: String = ""
  package private(set) var hasVSync: Bool = false
  package private(set) var largestTextureSide: Int = 0

  private let window: OpaquePointer
  private let isOffscreen: Bool
  /// Both are nil from the loss of a device until there is another.
  private var renderer: OpaquePointer?
  private var device: GPUDevice?
  private var size: PixelSize = PixelSize(width: 0, height: 0)
  /// Clockwise quarters by which each frame is turned, and from its pixels to the window's.
  private let turns: Int
  private var placing: Affine = Affine()

  package init?(window: OpaquePointer, isOffscreen: Bool, turns: Int = 0) {
    (self.window, self.isOffscreen, self.turns) = (window, isOffscreen, turns)
    // Naming a driver in the environment would turn batching off.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1")
    openDevice()
    guard hasDevice else { return nil }
  }

  deinit { dropDevice() }

  /// True when GL runs on the CPU, where the software painter is faster.
  package var isEmulated: Bool {
    typealias GetString = @convention(c) (UInt32) -> UnsafePointer<CChar>?
    let glRenderer: UInt32 = 0x1F01
    guard let address = SDL_GL_GetProcAddress("glGetString"),
      let device = unsafeBitCast(address, to: GetString.self)(glRenderer)
    else { return false }
    return ["llvmpipe", "softpipe", "Software Rasterizer"].contains { (name: String) in
      strstr(device, name) != nil
    }
  }

  package var hasDevice: Bool { device != nil }

  package func dropDevice() {
    // The textures must go first.
    device = nil
    renderer.take().map(SDL_DestroyRenderer)
  }

  package func takeWork() -> GPUWork? {
    device.map {
      GPUWork(
        callCount: exchange(&$0.batches.callCount, with: 0),
        uploadedByteCount: exchange(&$0.textures.uploadedByteCount, with: 0))
    }
  }

  package func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool {
    device?.textures.upload(bitmap, budget: &budget) ?? true
  }

  package func beginFrame(ground: Color) {
    if !hasDevice { openDevice() }
    size = PixelSize(ofWindow: window)
    let frame = Rect(size: Size(size.turned(by: turns)))
    placing = Affine(turning: Shape(frame, angle: Double(turns) * .pi / 2))
    placing.origin = placing.origin + Rect(size: Size(size)).center - frame.center
    device?.beginFrame(
      size: size, upright: size.turned(by: turns), ground: SDL_Color(premultiplying: ground))
  }

  package func drawLayer(ground: Color, opacity: Double, _ content: () -> Void) {
    guard let layer = device?.drawLayer(ground: SDL_Color(premultiplying: ground), content) else {
      return
    }
    draw(
      Polygon(Rect(size: Size(size.turned(by: turns)))), smooth: false,
      color: Color(0xFFFFFF, alpha: opacity), texture: layer
    ) {
      let place: Point = placing($0)
      return Point(x: place.x / Double(size.width), y: place.y / Double(size.height))
    }
  }

  package func fill(_ polygon: Polygon, with color: Color) {
    guard let spot = device?.textures.atlas.whiteSpot else { return }
    draw(polygon, smooth: true, color: color, texture: nil) { _ in spot }
  }

  package func fill(_ polygon: Polygon, with texturing: Texturing) {
    guard let entry = device?.textures.entry(for: texturing.bitmap) else { return }
    let (area, whole): (PixelRect, PixelSize) = (entry.area, entry.texture.size)
    func unit(_ place: Double, start: Int, length: Int, of side: Int) -> Double {
      (Double(start) + min(max(place, 0), Double(length))) / Double(side)
    }
    draw(
      polygon, smooth: texturing.hasSmoothEdges, color: Color(0xFFFFFF, alpha: texturing.opacity),
      texture: entry.texture, hasSquarePixels: texturing.hasSquarePixels
    ) {
      let place: Point = texturing.mapping($0)
      return Point(
        x: unit(place.x, start: area.x, length: area.width, of: whole.width),
        y: unit(place.y, start: area.y, length: area.height, of: whole.height))
    }
  }

  package func readPixels() -> Bitmap? { device?.readPixels() }

  package func present() { device?.present() }

  private func openDevice() {
    let vsync: UInt32 = isOffscreen ? 0 : SDL_RENDERER_PRESENTVSYNC.rawValue
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED.rawValue | vsync)
    guard let renderer, SDL_SetRenderDrawBlendMode(renderer, Texture.premultipliedBlend) == 0 else {
      return dropDevice()
    }
    var info = SDL_RendererInfo()
    SDL_GetRendererInfo(renderer, &info)
    name = String(cString: info.name)
    hasVSync = info.flags & SDL_RENDERER_PRESENTVSYNC.rawValue != 0
    largestTextureSide = Int(max(2048, min(info.max_texture_width, info.max_texture_height)))
    device = GPUDevice(
      renderer: renderer, isOffscreen: isOffscreen, window: PixelSize(ofWindow: window),
      largestSide: largestTextureSide)
  }

  /// A fan, and for smooth edges a rim around it, one pixel wide, that fades to nothing. `toUnit`
  /// gives a point's place in the texture, from 0 to 1.
  private func draw(
    _ polygon: Polygon, smooth: Bool, color: Color, texture: Texture?,
    hasSquarePixels: Bool = false, toUnit: (Point) -> Point
  ) {
    guard
      let batch = device?.batches.batch(
        for: texture, hasSquarePixels: hasSquarePixels, bounds: polygon.bounds())
    else { return }
    func add(_ point: Point, _ color: SDL_Color) {
      let (unit, place) = (toUnit(point), turns == 0 ? point : placing(point))
      batch.vertices.append(
        SDL_Vertex(
          position: SDL_FPoint(x: Float(place.x), y: Float(place.y)), color: color,
          tex_coord: SDL_FPoint(x: Float(unit.x), y: Float(unit.y))))
    }
    let (first, count) = (Int32(batch.vertices.count), Int32(polygon.corners.count))
    func join(_ one: Int32, _ two: Int32, _ three: Int32) {
      batch.indices.append(first + one)
      batch.indices.append(first + two)
      batch.indices.append(first + three)
    }
    let solid = SDL_Color(premultiplying: color)
    for corner: Int32 in 2..<count { join(0, corner - 1, corner) }
    guard smooth else {
      for corner in polygon.corners { add(corner, solid) }
      return
    }
    let steps: [Point] = polygon.outwardSteps
    for (corner, step) in zip(polygon.corners, steps) { add(corner - step * 0.5, solid) }
    for (corner, step) in zip(polygon.corners, steps) { add(corner + step * 0.5, SDL_Color()) }
    for corner: Int32 in 0..<count {
      let next: Int32 = (corner + 1) % count
      join(corner, count + corner, count + next)
      join(corner, count + next, next)
    }
  }
}

extension SDL_Color {
  fileprivate init(premultiplying color: Color) {
    let (red, green, blue): (Double, Double, Double) = color.channels
    func byte(_ value: Double) -> UInt8 { UInt8((value * min(color.alpha, 1) * 255).rounded()) }
    self.init(r: byte(red), g: byte(green), b: byte(blue), a: byte(1))
  }
}
