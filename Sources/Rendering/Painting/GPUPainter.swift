import CSDL2
import Gallery
import Imaging
import Layout

/// Draws textured triangles through an accelerated SDL renderer.
package final class GPUPainter: Painter {
  package let name: String
  package let hasVSync: Bool
  package let largestTextureSide: Int

  private let window: OpaquePointer
  private let renderer: OpaquePointer
  private let textures: TextureCache
  /// The offscreen driver's own surface keeps its first size, so frames go to a texture there.
  private let isOffscreen: Bool
  private var offscreenTarget: OpaquePointer?
  /// Made when the first layer is drawn at this size.
  private var layerTarget: OpaquePointer?
  private var size: PixelSize = PixelSize(width: 0, height: 0)
  /// Clockwise quarters by which each frame is turned, and from its pixels to the window's.
  private let turns: Int
  private var placing: Affine = Affine()
  private var vertices: [SDL_Vertex] = []
  private var indices: [Int32] = []

  package init?(window: OpaquePointer, isOffscreen: Bool, turns: Int = 0) {
    let vsync: UInt32 = isOffscreen ? 0 : SDL_RENDERER_PRESENTVSYNC.rawValue
    // Naming a driver in the environment would turn batching off.
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1")
    guard
      let renderer = SDL_CreateRenderer(
        window, -1, SDL_RENDERER_ACCELERATED.rawValue | vsync)
    else { return nil }
    var info = SDL_RendererInfo()
    SDL_GetRendererInfo(renderer, &info)
    guard SDL_SetRenderDrawBlendMode(renderer, TextureCache.premultipliedBlend) == 0 else {
      SDL_DestroyRenderer(renderer)
      return nil
    }
    self.window = window
    self.renderer = renderer
    (self.isOffscreen, self.turns) = (isOffscreen, turns)
    textures = TextureCache(renderer: renderer)
    name = String(cString: info.name)
    hasVSync = info.flags & SDL_RENDERER_PRESENTVSYNC.rawValue != 0
    largestTextureSide = Int(max(2048, min(info.max_texture_width, info.max_texture_height)))
  }

  deinit {
    textures.removeAll()
    SDL_DestroyRenderer(renderer)
  }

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

  package func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool {
    textures.upload(bitmap, budget: &budget)
  }

  package func beginFrame(ground: Color) {
    textures.sweep()
    var (width, height): (Int32, Int32) = (0, 0)
    SDL_GetWindowSizeInPixels(window, &width, &height)
    let current = PixelSize(width: Int(width), height: Int(height))
    if exchange(&size, with: current) != current {
      for target in [offscreenTarget, layerTarget] where target != nil {
        SDL_DestroyTexture(target)
      }
      let frame = Rect(size: Size(size.turned(by: turns)))
      placing = Affine(turning: Shape(frame, angle: Double(turns) * .pi / 2))
      placing.origin = placing.origin + Rect(size: Size(size)).center - frame.center
      (offscreenTarget, layerTarget) = (isOffscreen ? makeTarget() : nil, nil)
      SDL_SetRenderTarget(renderer, offscreenTarget)
    }
    clear(to: ground)
  }

  package func drawLayer(ground: Color, opacity: Double, _ content: () -> Void) {
    layerTarget = layerTarget ?? makeTarget()
    guard let layerTarget else { return }
    SDL_SetRenderTarget(renderer, layerTarget)
    clear(to: ground)
    content()
    SDL_SetRenderTarget(renderer, offscreenTarget)
    SDL_SetTextureBlendMode(layerTarget, TextureCache.premultipliedBlend)
    draw(
      Polygon(Rect(size: Size(size.turned(by: turns)))), smooth: false,
      color: Color(0xFFFFFF, alpha: opacity),
      texture: layerTarget,
      toUnit: Affine(stretching: Size(size), onto: Rect(x: 0, y: 0, width: 1, height: 1)).after(
        placing))
  }

  package func fill(_ polygon: Polygon, with color: Color) {
    draw(polygon, smooth: true, color: color, texture: nil, toUnit: Affine())
  }

  package func fill(_ polygon: Polygon, with texturing: Texturing) {
    guard
      let texture = textures.texture(
        for: texturing.bitmap, hasSquarePixels: texturing.hasSquarePixels)
    else { return }
    let unit = Rect(x: 0, y: 0, width: 1, height: 1)
    draw(
      polygon, smooth: texturing.hasSmoothEdges, color: Color(0xFFFFFF, alpha: texturing.opacity),
      texture: texture,
      toUnit: Affine(stretching: Size(texturing.bitmap.size), onto: unit).after(texturing.mapping))
  }

  package func readPixels() -> Bitmap? {
    guard let copy = Bitmap(size: size, isOpaque: true) else { return nil }
    var area = SDL_Rect(x: 0, y: 0, w: Int32(size.width), h: Int32(size.height))
    let status: Int32 = SDL_RenderReadPixels(
      renderer, &area, SDL_PIXELFORMAT_ARGB8888.rawValue, copy.pixels, Int32(copy.bytesPerRow))
    return status == 0 ? copy : nil
  }

  package func present() { SDL_RenderPresent(renderer) }

  private func makeTarget() -> OpaquePointer? {
    SDL_CreateTexture(
      renderer, SDL_PIXELFORMAT_ARGB8888.rawValue, Int32(SDL_TEXTUREACCESS_TARGET.rawValue),
      Int32(size.width), Int32(size.height))
  }

  private func clear(to ground: Color) {
    let color = SDL_Color(premultiplying: ground)
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, 255)
    SDL_RenderClear(renderer)
  }

  /// A fan, and for smooth edges a rim around it, one pixel wide, that fades to nothing.
  private func draw(
    _ polygon: Polygon, smooth: Bool, color: Color, texture: OpaquePointer?, toUnit: Affine
  ) {
    func add(_ point: Point, _ color: SDL_Color) {
      let (unit, place) = (toUnit(point), turns == 0 ? point : placing(point))
      vertices.append(
        SDL_Vertex(
          position: SDL_FPoint(x: Float(place.x), y: Float(place.y)), color: color,
          tex_coord: SDL_FPoint(x: Float(min(max(unit.x, 0), 1)), y: Float(min(max(unit.y, 0), 1))))
      )
    }
    vertices.removeAll(keepingCapacity: true)
    indices.removeAll(keepingCapacity: true)
    let solid = SDL_Color(premultiplying: color)
    let count = Int32(polygon.corners.count)
    for corner: Int32 in 2..<count { indices += [0, corner - 1, corner] }
    if smooth {
      let steps: [Point] = polygon.outwardSteps
      for (corner, step) in zip(polygon.corners, steps) {
        add(corner - step * 0.5, solid)
      }
      for (corner, step) in zip(polygon.corners, steps) {
        add(corner + step * 0.5, SDL_Color())
      }
      for corner: Int32 in 0..<count {
        let next: Int32 = (corner + 1) % count
        indices += [corner, count + corner, count + next, corner, count + next, next]
      }
    } else {
      for corner in polygon.corners { add(corner, solid) }
    }
    SDL_RenderGeometry(
      renderer, texture, vertices, Int32(vertices.count), indices, Int32(indices.count))
  }
}

extension SDL_Color {
  fileprivate init(premultiplying color: Color) {
    let (red, green, blue): (Double, Double, Double) = color.channels
    func byte(_ value: Double) -> UInt8 { UInt8((value * min(color.alpha, 1) * 255).rounded()) }
    self.init(r: byte(red), g: byte(green), b: byte(blue), a: byte(1))
  }
}
