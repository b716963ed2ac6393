import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

extension LibraryRig {
  /// As they are once all have been in view.
  func judgements() throws -> [Judgement] {
    try send(.judgements(of: snapshot.ids[...]))
    return snapshot.ids.map { snapshot.attributes[$0].judgement }
  }
}

@Suite struct SidecarTests {
  private let folder: ScratchFolder

  init() throws {
    folder = try ScratchFolder()
    try folder.run(
      #"mkdir trip; cp "$cases/grey.jpg" trip/a.JPG; cp "$roll/raw-plain.dng" trip/a.dng"#)
  }

  private static func packet(_ attributes: String, _ elements: String = "") -> String {
    """
    <?xml version="1.0" encoding="UTF-8"?>
    <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
     xmlns:tiff="http://ns.adobe.com/tiff/1.0/" xmlns:own="http://example.org/own/" \(attributes)>\(elements)
    </rdf:Description></rdf:RDF></x:xmpmeta>
    """
  }

  private func write(_ text: String, to name: String) throws {
    try folder.write(Array(text.utf8), to: "trip/\(name)")
  }
  private func read(_ tag: String, of name: String) throws -> String {
    try folder.run("exiftool -s3 -n -XMP:\(tag) trip/\(name)").trimmingCharacters(in: .newlines)
  }
  private func sidecars() throws -> String {
    try folder.run("cd trip; echo $(LC_ALL=C ls -A | grep -vi 'jpg$\\|dng$')")
  }

  private func edit(_ edit: Edit, adjust: (inout LibraryOptions) -> Void = { _ in }) throws
    -> LibraryRig
  {
    let rig = try LibraryRig(folder, adjust: adjust)
    try rig.send(.edit(rig.pick("a.JPG"), edit))
    return rig
  }

  @Test(arguments: [
    (SidecarNaming.darktable, "", "a.JPG.xmp a.dng.xmp"), (.lightroom, "", "a.xmp"),
    (.darktable, "a.XMP", "a.XMP"),
    (.darktable, "a.dng.xmp", "a.JPG.xmp a.dng.xmp"), (.lightroom, "a.jpg.xmp", "a.jpg.xmp a.xmp"),
  ])
  func starsGoToTheSidecarsThatThereAre(naming: SidecarNaming, existing: String, expected: String)
    throws
  {
    if !existing.isEmpty { try write(Self.packet(#"xmp:Rating="1""#), to: existing) }
    let before = try folder.run("cd trip; md5sum a.JPG a.dng; stat -c %y a.JPG a.dng")
    #expect(try edit(.rate(4)) { $0.sidecarNaming = naming }.notices == [])
    #expect(try sidecars() == expected + "\n")
    for name in expected.split(separator: " ") {
      #expect(try read("Rating", of: String(name)) == "4")
    }
    #expect(try LibraryRig(folder).judgements() == [Judgement(rating: 4)])
    #expect(try folder.run("cd trip; md5sum a.JPG a.dng; stat -c %y a.JPG a.dng") == before)
  }

  @Test func theFullNameCountsMostAndTheFileLeast() throws {
    try folder.run("exiftool -q -overwrite_original -XMP:Rating=2 trip/a.JPG")
    let rig = try LibraryRig(folder)
    #expect(try rig.judgements()[0].rating == 2)
    for (name, stated, rating) in [
      ("a.xmp", "3.0", 3), ("a.dng.xmp", " -1 ", -1), ("a.JPG.xmp", "0", 0),
    ] {
      try write(Self.packet("", "<xmp:Rating>\(stated)</xmp:Rating>"), to: name)
      try rig.wait { rig.snapshot.attributes[rig.snapshot.ids[0]].judgement.rating == rating }
    }
  }

  @Test func aSidecarThatAnotherShotSharesIsNotWritten() throws {
    try folder.run(#"cp "$roll/turned.mp4" trip/a.mp4"#)
    try write(Self.packet(#"xmp:Rating="1" tiff:Orientation="6""#), to: "a.xmp")
    #expect(
      try edit(.rate(5)).judgements() == [Judgement(rating: 5, turns: 1), Judgement(rating: 1)])
  }

  @Test(arguments: [
    "cat", "sed 's/$/\\r/'", #"{ printf '\357\273\277'; cat; }"#, "{ echo; cat; echo; }",
    "sed s/UTF-8/UTF-16/ | iconv -t UTF-16",
  ])
  func allElseIsKeptHoweverItWasSaved(filter: String) throws {
    let steps = (1...10).map { #"<rdf:li own:step="s\#($0)"/>"# }.joined()
    try write(
      Self.packet(
        #"xmp:Rating="1" own:note="é &amp; &lt;b&gt;&#xA;c""#,
        "<own:history><rdf:Seq>\(steps)</rdf:Seq></own:history>"), to: "source")
    try folder.run(
      "cd trip; cat source | \(filter) > ../real; rm source; chmod 640 ../real; ln -s ../real a.xmp"
    )
    #expect(try edit(.rate(-1)).notices == [])
    #expect(try read("Rating", of: "a.xmp") == "-1" && read("Note", of: "a.xmp") == "é & <b>.c")
    #expect(
      try folder.run("grep -c step= real; stat -c %a real; readlink trip/a.xmp")
        == "10\n640\n../real\n")
  }

  @Test(arguments: [
    String(packet(#"xmp:Rating="1""#).dropLast(30)), "Notes of my own",
    "<settings><crop>1</crop></settings>",
    packet("", "<own:a>first</own:a><own:a>second</own:a>"),
    packet("", "<own:a><own:b>loose</own:b><own:c>parts</own:c></own:a>"),
  ])
  func oneThatCantBeParsedIsLeftAloneAndNoOtherIsWritten(text: String) throws {
    try write(text, to: "a.dng.xmp")
    let rig = try edit(.rate(5))
    #expect(
      rig.notices.map(\.text) == [
        "Can't rate a.JPG: a.dng.xmp isn't sound XMP, so it was left alone"
      ])
    #expect(
      try folder["trip/a.dng.xmp"].contents() == Array(text.utf8) && sidecars() == "a.dng.xmp\n")
    #expect(
      rig.snapshot.attributes.editCount == 1
        && rig.snapshot.attributes[rig.snapshot.ids[0]].judgement.rating != 5)
  }

  @Test func aTurnIsAddedToEachFilesOwnOrientation() throws {
    try folder.run(
      "exiftool -q -n -overwrite_original -IFD0:Orientation=2 trip/a.JPG; exiftool -q -m -n -overwrite_original -IFD0:Orientation=6 trip/a.dng"
    )
    let rig = try edit(.turn(1))
    #expect(
      try [read("Orientation", of: "a.JPG.xmp"), read("Orientation", of: "a.dng.xmp")] == [
        "7", "3",
      ])
    let id = rig.snapshot.ids[0]
    try rig.send(.edit([id], .turn(-1)), .edit([id], .rate(2)), .edit([id], .turn(-1)))
    #expect(try LibraryRig(folder).judgements() == [Judgement(rating: 2, turns: 3)])
    // Lightroom's sidecar is about the raw file, whose orientation it only repeats.
    try folder.run(
      "rm trip/*.xmp; exiftool -q -n -overwrite_original -IFD0:Orientation=1 trip/a.JPG")
    try write(Self.packet(#"tiff:Orientation="6""#), to: "a.xmp")
    #expect(try LibraryRig(folder).judgements() == [Judgement()])
  }

  @Test func atEveryStepASidecarIsTheOldOneOrTheNew() throws {
    try write(Self.packet(#"xmp:Rating="1""#), to: "a.dng.xmp")
    var writer = SidecarWriter(for: [folder["trip/a.JPG"]], naming: .darktable)
    var seen: [String] = []
    writer.rename.checkpoint = {
      seen.append((try? folder.run("exiftool -q -s3 -Rating -Warning trip/*.xmp")) ?? "unreadable")
    }
    _ = try writer.write(.rating(3), for: folder["trip/a.JPG"])
    #expect(seen == ["1\n", "1\n", "1\n", "3\n1\n"])
  }

  @Test func undoGoesBackThroughEverySidecarsOwnValue() throws {
    try folder.run("cp trip/a.JPG trip/b.JPG")
    try write(Self.packet(#"xmp:Rating="1""#), to: "a.JPG.xmp")
    try write(Self.packet(#"xmp:Rating="5" own:note="kept""#), to: "a.dng.xmp")
    let rig = try edit(.turn(1))
    try rig.send(.edit(rig.snapshot.ids, .rate(-1)), .edit(rig.pick("b.JPG"), .rate(4)))
    #expect(rig.notices == [Notice("Rated 2 pictures", canUndo: true)])
    try rig.send(.undo)
    #expect(try rig.judgements().map(\.rating) == [-1, -1])
    try rig.send(.undo, .undo)
    #expect(
      try rig.judgements() == [Judgement(rating: 1), Judgement()]
        && sidecars() == "a.JPG.xmp a.dng.xmp\n")
    #expect(try folder.run("exiftool -s3 -Rating -Note -Orientation trip/a.dng.xmp") == "5\nkept\n")
  }

  @Test func undoLeavesWhatAnotherProgramHasChangedSince() throws {
    let rig = try edit(.rate(2))
    try folder.run("exiftool -q -overwrite_original -Rating=4 trip/a.JPG.xmp")
    try rig.send(.undo)
    #expect(try rig.notices.last?.isError == true && read("Rating", of: "a.JPG.xmp") == "4")
  }

  @Test func propertiesThatExempiWouldMergeAreKeptApart() throws {
    let own =
      #"tiff:Software="digiKam" xmp:CreatorTool="Camera" tiff:DateTime="2020-01-02T03:04:05" xmp:ModifyDate="2021-01-01T00:00:00Z" tiff:Artist="tiff:Artist""#
    try write(Self.packet(own), to: "a.xmp")
    let before = try folder.run("exiftool -a -G1 -s -XMP:all -x XMPToolkit trip/a.xmp | sort")
    #expect(try edit(.rate(3)).notices == [])
    #expect(
      try folder.run("exiftool -a -G1 -s -XMP:all -x XMPToolkit -x Rating trip/a.xmp | sort")
        == before)
  }

  @Test func anOrientationThatCantBeTrustedTurnsNothingAndIsKept() throws {
    try folder.run(#"rm trip/a.dng; cp "$roll/turned.mp4" trip/b.mp4"#)
    try write(
      Self.packet(
        #"tiff:Orientation="6" xmlns:p="http://ns.adobe.com/photoshop/1.0/" p:SidecarForExtension="NEF""#
      ), to: "a.xmp")
    try write(Self.packet(#"tiff:Orientation="6""#), to: "b.mp4.xmp")
    let rig = try LibraryRig(folder)
    #expect(try rig.judgements() == [Judgement(), Judgement()])
    try rig.send(.edit(rig.snapshot.ids, .turn(-1)))
    #expect(try LibraryRig(folder).judgements().map(\.turns) == [3, 3])
    #expect(
      try folder.run(#"cat trip/a.xmp trip/b.mp4.xmp | grep -c 'tiff:Orientation="6"'"#) == "2\n")
  }

  @Test func aRawFilesOwnRatingCountsForItsShot() throws {
    try folder.run("exiftool -q -m -overwrite_original -XMP:Rating=4 trip/a.dng")
    #expect(try LibraryRig(folder).judgements() == [Judgement(rating: 4)])
  }

  @Test(arguments: [true, false]) func aKioskAndPrivateModeRefuse(isKiosk: Bool) throws {
    let before = try folder.inventory()
    let rig = try LibraryRig(folder) { ($0.isReadOnly, $0.writesToDisk) = (isKiosk, false) }
    let ids = rig.snapshot.ids
    try rig.send(
      .edit(ids, .rate(3)), .edit(ids, .turn(1)), .transfer(ids, .copy, to: folder["out"]),
      .transfer(ids, .move, to: folder["out"]),
      .makeFolder(named: "out", in: folder.path))
    #expect(rig.notices.map(\.isError) == [true, true, true, true, true] && rig.names == ["a.JPG"])
    #expect(try folder.inventory() == before)
  }
}
