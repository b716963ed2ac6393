import Foundation
import TestSupport
import Testing

@Suite struct SendingTests {
  static let canMount = (try? runShell("unshare -rm mount -t tmpfs none /tmp 2> /dev/null")) != nil

  @Test func keysSendTheMarkedOrElseTheCurrent() throws {
    let sandbox = try Sandbox(flatPictures: 5)
    let program = try Program(
      scripted: ["trip", "--copy-to", "1=~/my copies", "--move-to", "e=kept"], in: sandbox)
    #expect(try program.run("key Return;key 1").message == "Copied 0.png to my copies")
    #expect(try program.photo(after: "key e;key m;key Right;key m;key Right;key e").name == "3.png")
    #expect(
      try sandbox.shell("echo 'my copies'/* kept/*")
        == "my copies/0.png kept/0.png kept/1.png kept/2.png\n")
    #expect(try program.run("key ctrl+z").count == 4)
  }

  /// The kernel kills a program that writes past its limit, in the middle of the file.
  @Test func aKillInMidCopyLeavesOnlyAHiddenDraftWhichTheNextCopySweepsUp() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    _ = try sandbox.shell("truncate -s 9M trip/0.dng")
    let arguments = ["trip", "--copy-to", "e=out"]
    let doomed = try Program(scripted: arguments, in: sandbox)
    try doomed.run("settle")
    _ = try sandbox.shell(
      "prlimit --pid \(doomed.process.processIdentifier) --fsize=3000000 --core=0")
    try doomed.send("key e\nsettle\n")
    #expect(try doomed.finish().status != 0)
    #expect(try sandbox.shell("ls out; ls -A out | wc -l") == "0.png\n2\n")
    try Program(scripted: arguments, in: sandbox).run("key e;settle")
    #expect(try sandbox.shell("diff -r trip out && ls -A out") == "0.dng\n0.png\n")
  }

  @Test(.enabled(if: canMount)) func aFullOrReadOnlyDiskLosesNothingAndSaysSo() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    _ = try sandbox.shell(
      "mkdir card; head -c 300000 /dev/urandom > trip/0.dng; exiftool -q -o 1.xmp -XMP:Rating=2")
    let fill = "mount -t tmpfs -o size=128k none card; cp trip/0.png card/1.png; cp 1.xmp card"
    let program = try Program(
      tool: "unshare",
      [
        "-rm", "sh", "-ec",
        "\(fill); exec \"$0\" --script - trip/0.png card/1.png --move-to e=card", Program.path,
      ],
      in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    func inside(_ script: String) throws -> String {
      try sandbox.shell(
        "nsenter --preserve-credentials -U -m -t \(program.process.processIdentifier) sh -c 'cd \(sandbox.home.path); \(script)'"
      )
    }
    let moved = try program.run("key e;settle")
    #expect(
      moved.count == 2 && moved.message == "Can't move 0.png to card: no space left on device")
    #expect(
      try inside("cat /dev/zero > card/full 2> /dev/null; ls -A card trip")
        == "card:\n1.png\n1.xmp\nfull\n\ntrip:\n0.dng\n0.png\n")
    let rated = try program.run("key End;key ctrl+5;settle")
    #expect(
      rated.cells[1].rating == 2 && rated.message?.hasSuffix("(no space left on device)") == true)
    #expect(
      try inside("cmp 1.xmp card/1.xmp; ls -A card; mount -o remount,ro,bind card")
        == "1.png\n1.xmp\nfull\n")
    #expect(
      try program.run("key ];settle").message
        == "Can't turn 1.png: its folder can't be written to (read-only file system)")
  }

  @Test func openWithListsTheDesktopsApplicationsAndPassesNamesAsTheyAre() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    _ = try sandbox.shell(
      #"""
      mv trip/0.png 'trip/a $(b) "%f.png'; mkdir -p .local/share/applications
      printf '#!/bin/sh\necho noise; echo "$1" > "$HOME/draft"; mv "$HOME/draft" "$HOME/opened"\n' > editor; chmod +x editor
      printf '[Desktop Entry]\nType=Application\nName=An editor\nExec=%s/editor %%F\nMimeType=image/png;\n' "$HOME" > .local/share/applications/editor.desktop
      update-desktop-database .local/share/applications
      """#)
    let program = try Program(scripted: ["trip"], in: sandbox)
    try program.run("key ctrl+o")
    #expect(try program.tap("An editor").choices == nil)
    #expect(
      try sandbox.shell("until [ -e opened ]; do sleep 0.05; done; cat opened") == sandbox.path(
        #"a $(b) "%f.png"#) + "\n")
    #expect(try program.finish().output == "")
  }

  @Test(arguments: Backend.allCases) func aTurnAndARejectionShowInTheGridAndTheViewer(
    backend: Backend
  ) throws {
    let sandbox = try Sandbox()
    let corners: [RGB] = [[250, 0, 0], [0, 250, 0], [0, 0, 250], [250, 250, 0]]
    try sandbox.paint("a.png", width: 2400, height: 1600) { corners[$0 / 1200 + $1 / 800 * 2] }
    func expect(
      _ order: [Int], dimmedTo level: Double = 1, in frame: State.Picture, of shot: Screenshot
    ) {
      for (seen, place) in zip(shot.quadrants(in: frame.rect), order) {
        #expect(seen.distance(to: RGB(SIMD3<Double>(corners[place]) * level)) < 6, "\(seen)")
      }
    }
    let program = try Program(scripted: ["trip"], in: sandbox, on: backend)
    let open = try program.photo(after: "key Return;settle;key ];settle;wait 4")
    #expect(open.size == [1600, 2400])
    expect([2, 0, 3, 1], in: open, of: try program.shot())
    let later = try Program(scripted: ["trip"], in: sandbox, on: backend)
    let cell = try later.run("settle").cells[0]
    expect([2, 0, 3, 1], in: cell, of: try later.shot())
    expect([2, 0, 3, 1], dimmedTo: 0.35, in: cell, of: try later.shot(after: "key ctrl+r;settle"))
  }
}
