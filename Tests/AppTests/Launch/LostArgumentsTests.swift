import Foundation
import Testing

/// sdl2-compat changes the environment while it loads, which hides the arguments from Swift.
@Suite struct LostArgumentsTests {
  @Test func aLibraryThatSetsVariablesCostsNoArgument() throws {
    let sandbox = try Sandbox(flatPictures: 3)
    let source = """
      #include <stdlib.h>
      __attribute__((constructor)) static void meddle(void) {
        setenv("SDL_VIDEODRIVER", "dummy", 1);
        setenv("MEDDLED", "1", 1);
        unsetenv("MEDDLED");
      }
      """
    try Data(source.utf8).write(to: sandbox.home.appendingPathComponent("meddle.c"))
    _ = try sandbox.shell("gcc -shared -fPIC -o meddle.so meddle.c")
    let program = try Program(
      scripted: ["--kiosk", "trip"], in: sandbox,
      environment: ["LD_PRELOAD": sandbox.home.path + "/meddle.so"])
    #expect(try program.run("key Delete;settle").count == 3)
  }
}
