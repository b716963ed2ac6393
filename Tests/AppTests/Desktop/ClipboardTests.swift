import Testing

@Suite struct ClipboardTests {
  @Test func withNoDesktopOnlyThePathsAreCopied() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    _ = try sandbox.shell(#"perl -e 'link "trip/0.png", "trip/$_.png" or die for 1 .. 999'"#)
    let program = try Program(scripted: ["trip"], in: sandbox)
    #expect(try program.run("do select;key ctrl+a;key ctrl+c").message == "Copied 1,000 paths")
  }
}
