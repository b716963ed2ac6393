import Foundation
import TestSupport
import Testing

/// Cull a shoot of RAW+JPEG: compare, rate, reject, turn one for good, and move the keepers. Then other
/// programs read what was decided.
@Suite struct JudgingJobTests {
  private let sandbox: Sandbox
  private let history: String

  /// The first raw file has a sidecar that darktable wrote. From version 5 its command writes none,
  /// but puts the same history in the export.
  init() throws {
    sandbox = try Sandbox()
    history = try sandbox.shell(
      """
      for n in 1 2 3 4; do
        cp '\(ScratchFolder.cases.text)/grey.jpg' trip/DSC_$n.JPG
        cp '\(ScratchFolder.roll.text)/raw-preview.dng' trip/DSC_$n.dng
      done
      \(Self.darktable("trip/DSC_1.dng", library: "first", "--conf write_sidecar_files='on import'"))
      [ -e trip/DSC_1.dng.xmp ] || exiftool -b -XMP first.jpg > trip/DSC_1.dng.xmp
      \(Self.readHistory("trip/DSC_1.dng.xmp"))
      """)
  }

  /// ExifTool 13.25 misreads an attribute whose value ends in `=`, so those get another ending.
  private static func readHistory(_ file: String) -> String {
    #"sed 's/\(="gz[^"]*=\)"/\1."/g' \#(file) | exiftool -a -s -struct -XMP-darktable:all -"#
  }

  private static func darktable(_ file: String, library: String, _ extra: String = "") -> String {
    """
    rm -f \(library).jpg; darktable-cli \(file) \(library).jpg --width 64 --core --disable-opencl \
    --configdir darktable --cachedir darktable --library \(library).db \(extra) >/dev/null 2>&1
    """
  }

  private func expectJobDone(_ program: Program) throws {
    #expect(try program.run("settle").cells.map(\.rating) == [-1, 0])
    #expect(try program.finish().status == 0)
    #expect(
      try sandbox.shell(
        "LC_ALL=C exiftool -q -n -p '$FileName $Rating' -fileOrder FileName -ext xmp trip/Keepers trip"
      )
        == """
        DSC_1.JPG.xmp 4
        DSC_1.dng.xmp 4
        DSC_2.JPG.xmp -1
        DSC_2.dng.xmp -1
        DSC_3.JPG.xmp 5
        DSC_3.dng.xmp 5

        """)
    #expect(history.contains("Operation=demosaic"))
    #expect(try sandbox.shell(Self.readHistory("trip/Keepers/DSC_1.dng.xmp")) == history)
    let stars = try ["Keepers/DSC_1.dng", "DSC_2.dng", "Keepers/DSC_3.JPG"].map {
      try sandbox.shell(
        Self.darktable("trip/\($0)", library: "later") + "; exiftool -s3 -XMP:Rating later.jpg")
    }
    #expect(stars == ["4\n", "-1\n", "5\n"])
    let kept = try Program(scripted: ["trip/Keepers"], in: sandbox).run("settle").cells
    #expect(
      kept.map(\.rating) == [4, 5] && kept.map(\.turns) == [0, 3] && kept.allSatisfy(\.marked))
  }

  @Test func byKeys() throws {
    let program = try Program(scripted: ["trip"], in: sandbox)
    let compared = try program.run(
      "key c;key 1;key ctrl+4;key Tab;key ctrl+r;key Right;key .;key [;settle")
    #expect(compared.mode == "compare" && compared.panes?.map(\.rating) == [4, 5])
    #expect(
      try program.run("key Escape;key /;type stars:4;key Return;do select;key ctrl+a;settle").count
        == 2)
    try program.run(
      "key shift+v;key Down;key Return;key ctrl+n;type Keepers;key Return;key Return;settle")
    #expect(try program.run("key Escape;key /;type dsc").count == 2)
    try expectJobDone(program)
  }

  @Test func byTouch() throws {
    let program = try Program(scripted: ["trip", "--size", "800x1280"], in: sandbox)
    let cells = try program.run("settle").cells.map(\.rect.target)
    try program.run("down 1 \(cells[0]);wait 0.6;up 1;tap \(cells[1])")
    let panes = try #require(program.tap("compare").panes).map(\.rect.target)
    try program.tap("mark")
    try program.tap("rate-4")
    try program.tap("mark")
    try program.run("tap \(panes[1])")
    for name in ["reject", "mark", "swap", "favourite", "mark", "back", "select"] {
      try program.tap(name)
    }
    try program.run("tap \(cells[2]);settle")
    for name in ["rotate-left", "back", "filter", "4+ stars"] { try program.tap(name) }
    #expect(try program.run().count == 2)
    for name in ["select", "move-to", "trip", "new-folder"] { try program.tap(name) }
    // As an on-screen keyboard sends it.
    try program.run("type Keepers")
    for name in ["open", "confirm", "clear-filter", "filter"] { try program.tap(name) }
    try program.run("type dsc")
    try expectJobDone(program)
  }
}
