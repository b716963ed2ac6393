import Foundation
import Imaging
import Layout
import TestSupport
import Testing

@testable import Rendering

@Suite struct AtlasTests {
  @Test func shelvesNeverOverlapAndAllRoomComesBack() throws {
    var (random, shelves, taken) = (SeededRandom(seed: 3), Shelves(side: 256), [PixelRect]())
    let page = PixelRect(x: 0, y: 0, width: 256, height: 256)
    for _ in 0..<3000 {
      let size = PixelSize(
        width: .random(in: 1...90, using: &random), height: .random(in: 1...70, using: &random))
      if let area = shelves.take(size) {
        #expect(area.size == size && page.contains(area))
        #expect(taken.allSatisfy { $0.intersection(area).isEmpty })
        taken.append(area)
      } else {
        try #require(taken.count > 4)
        shelves.giveBack(taken.remove(at: .random(in: taken.indices, using: &random)))
      }
    }
    for area in taken { shelves.giveBack(area) }
    #expect(shelves.takenCount == 0 && shelves.take(page.size) == page)
  }

  @Test func aShapeIsNeverDrawnBeforeOneThatItLiesOver() {
    var (random, order) = (SeededRandom(seed: 4), DrawOrder(size: Size(width: 900, height: 600)))
    var drawn: [(bounds: Rect, batch: Int)] = []
    for _ in 0..<400 {
      let bounds = Rect(
        x: .random(in: -50...900, using: &random), y: .random(in: -50...600, using: &random),
        width: .random(in: 1...200, using: &random), height: .random(in: 1...99, using: &random))
      let earliest = order.earliestBatch(for: bounds)
      let beneath = drawn.filter { $0.bounds.intersection(bounds) != nil }
      #expect(earliest == beneath.map(\.batch).max() ?? 0)
      drawn.append((bounds, earliest + .random(in: 0...1, using: &random)))
      order.add(bounds, to: drawn[drawn.count - 1].batch)
    }
  }

  @Test func aGridIsAFewCallsAndNothingIsUploadedTwice() throws {
    let program = try Program(
      scripted: ["--stats", "trip"], in: Sandbox(flatPictures: 120), on: .offscreenGL)
    try program.run("settle;key m;key Right;key m;settle;wheel 0 -1;settle;wheel 0 1;settle")
    let statistics = try program.finish().errors
    let most = try #require(statistics.firstMatch(of: /draw calls: .* max (\d+)/)).1
    #expect((1...8).contains(Int(most) ?? 0) && statistics.contains("uploaded, kB: p50 0,"))
  }

  /// The reset is announced as SDL would, and the driver refuses the first new renderer.
  @Test func aLostDeviceIsReplaced() throws {
    let sandbox = try Sandbox(flatPictures: 30)
    let source = """
      #define _GNU_SOURCE
      #include <SDL2/SDL.h>
      #include <dlfcn.h>
      #include <unistd.h>
      int SDL_PollEvent(SDL_Event *event) {
        if (unlink("reset") != 0) return ((int (*)(SDL_Event *))dlsym(RTLD_NEXT, __func__))(event);
        return event->type = SDL_RENDER_DEVICE_RESET, 1;
      }
      SDL_Renderer *SDL_CreateRenderer(SDL_Window *window, int index, Uint32 flags) {
        static int count;
        fputs("renderer\\n", stderr);
        typeof(SDL_CreateRenderer) *create = dlsym(RTLD_NEXT, __func__);
        return ++count == 2 ? NULL : create(window, index, flags);
      }
      """
    try Data(source.utf8).write(to: sandbox.home.appendingPathComponent("reset.c"))
    _ = try sandbox.shell("gcc -shared -fPIC -o reset.so reset.c")
    let program = try Program(
      scripted: ["--stats", "trip"], in: sandbox, on: .offscreenGL,
      environment: ["LD_PRELOAD": sandbox.home.path + "/reset.so"])
    try program.run("settle")
    _ = try sandbox.shell("touch reset")
    try program.run("wait 0.1;key m;key m;settle")
    let shot = try program.shot()
    for cell in try program.run().cells.prefix(20) {
      #expect(shot[cell.rect.center].distance(to: Sandbox.colour(of: cell.index)) <= 2)
    }
    #expect(try program.finish().errors.ranges(of: "renderer\n").count == 3)
  }
}
