import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Posix

struct TrashTests {
  private let folder: ScratchFolder
  private let photo: FilePath
  private var trash: Trash
  /// With no home trash, and `trip` standing for the top of a drive.
  private var drive: Trash

  init() throws {
    folder = try ScratchFolder(trip: "day 1/a.jpg")
    photo = folder["trip/day 1/a.jpg"]
    trash = Trash(home: folder["data/Trash"], volumeTop: { [folder] _ in folder["trip"] })
    drive = Trash(home: nil, volumeTop: trash.volumeTop)
  }

  @Test func anotherProgramSeesAndRestoresTheEntries() throws {
    let odd = try folder.write([1], to: "trip/50% #é.jpg")
    let trashed = try trash.add(odd)
    let lines = String(decoding: try trashed.info.contents(), as: UTF8.self).split(separator: "\n")
    #expect(lines[0] == "[Trash Info]" && lines[1].hasSuffix("/trip/50%25%20%23%C3%A9.jpg"))
    #expect(lines[2].wholeMatch(of: /DeletionDate=\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/) != nil)
    let setting = "export LC_ALL=C.UTF-8 XDG_DATA_HOME=$PWD/data HOME=$PWD"
    #expect(
      try folder.run("\(setting); trash-list").contains(odd.text + "\n"))
    try folder.run("\(setting); cd trip; echo 0 | trash-restore")
    #expect(try odd.contents() == [1])
  }

  @Test func namesNeverCollide() throws {
    try folder.write([9], to: "data/Trash/files/a.2.jpg")
    let all = try (UInt8(0)..<30).map { try trash.add(folder.write([$0], to: "trip/a.jpg")) }
    #expect(all.prefix(2).map(\.file.lastComponent.text) == ["a.jpg", "a.3.jpg"])
    #expect(try all.flatMap { try $0.file.contents() } == Array(0..<30))
    #expect(try folder["data/Trash/files/a.2.jpg"].contents() == [9])
  }

  @Test(arguments: [
    Array(("x" + String(repeating: "é", count: 125) + ".jpg").utf8),
    [UInt8](repeating: 0xBF, count: 255),
    Array("-a\nb".utf8), Array(".jpg".utf8),
  ])
  func anyNameComesBack(name: [UInt8]) throws {
    let path = try folder.write([1], to: name)
    let trashed = try trash.add(path)
    #expect(path.linkStatus == nil)
    #expect(trashed.file.text.contains("\u{FFFD}") == path.text.contains("\u{FFFD}"))
    try trash.restore(trashed)
    #expect(try path.contents() == [1] && trashed.info.status == nil)
  }

  @Test(arguments: SafeRename.Method.allCases)
  mutating func aLinkIsTrashedItselfAndAFolderNever(method: SafeRename.Method) throws {
    trash.rename.best = method
    try folder.run("ln -s 'day 1/a.jpg' trip/link.jpg")
    let trashed = try trash.add(folder["trip/link.jpg"])
    #expect(photo.status != nil && trashed.file.linkStatus?.isRegularFile == false)
    try trash.restore(trashed)
    #expect(folder["trip/link.jpg"].resolved == photo)
    #expect(throws: TrashError.isFolder) { _ = try trash.add(photo.parent) }
  }

  @Test(arguments: SafeRename.Method.allCases)
  mutating func undoNeverOverwrites(method: SafeRename.Method) throws {
    trash.rename.best = method
    let trashed = try trash.add(photo)
    try folder.write([2], to: "trip/day 1/a.jpg")
    #expect(throws: TrashError.nameTaken) { try trash.restore(trashed) }
    #expect(try photo.contents() == [2] && trashed.file.status != nil && trashed.info.status != nil)
    try folder.run("rm -r trip")
    try trash.restore(trashed)
    #expect(try photo.contents() == Array("day 1/a.jpg".utf8))
  }

  @Test func undoLeavesAStrangerWithTheSameNameInTheTrash() throws {
    let trashed = try trash.add(photo)
    try folder.run("rm -r data/Trash")
    let stranger = try trash.add(folder.write([3], to: "a.jpg"))
    #expect(throws: TrashError.notInTrash) { try trash.restore(trashed) }
    #expect(stranger.file == trashed.file && stranger.info.status != nil)
  }

  /// Nothing is buffered or cleaned up at exit, so the disk at a checkpoint is what a kill leaves.
  @Test(arguments: SafeRename.Method.allCases)
  mutating func stoppingAtAnyStepLosesNothing(method: SafeRename.Method) throws {
    let (folder, photo, content) = (folder, photo, try photo.contents())
    var states: Set<[Int?]> = []
    let check = {
      let paths = [
        photo, folder["data/Trash/files/a.jpg"], folder["data/Trash/info/a.jpg.trashinfo"],
      ]
      let found = paths.map { try? $0.contents() }
      let isListed = String(decoding: found[2] ?? [], as: UTF8.self).contains("/day%201/a.jpg\n")
      #expect(found[0] == content || (found[1] == content && isListed))
      states.insert(found.map { $0?.count })
    }
    trash.rename = SafeRename(best: method, checkpoint: check)
    let trashed = try trash.add(photo)
    check()
    try trash.restore(trashed)
    check()
    #expect(states.count == [.atomic: 4, .hardLink: 5, .placeholder: 6][method])
  }

  @Test func aFailedMoveLeavesTheFileAndNoEntry() throws {
    var failing = trash
    failing.rename.checkpoint = { [folder] in rmdir(folder["data/Trash/files"].text) }
    #expect(throws: TrashError.system(SystemError(code: ENOENT))) { try failing.add(photo) }
    #expect(try photo.status != nil && folder.run("ls data/Trash/info") == "")
  }

  @Test(arguments: [
    ("true", ".Trash-"), ("mkdir -m 1777 .Trash", ".Trash/"), ("mkdir -m 777 .Trash", ".Trash-"),
    ("mkdir -m 1777 x; ln -s x .Trash", ".Trash-"),
    ("mkdir -m 1777 .Trash x; ln -s ../x .Trash/$(id -u)", ".Trash-"),
  ])
  func aDriveUsesItsOwnTrash(setUp: String, prefix: String) throws {
    try folder.run("cd trip; \(setUp)")
    let trashed = try drive.add(photo)
    #expect(trashed.file == folder["trip/\(prefix)\(getuid())/files/a.jpg"])
    #expect(
      String(decoding: try trashed.info.contents(), as: UTF8.self).contains(
        "\nPath=day%201/a.jpg\n"))
  }

  @Test(arguments: ["touch $can", "mkdir x; ln -s x $can", "mkdir x $can; ln -s ../x $can/files"])
  func withNoTrashTheFileStays(setUp: String) throws {
    try folder.run("cd trip; can=.Trash-$(id -u); \(setUp)")
    #expect(throws: TrashError.noTrash) { try drive.add(photo) }
    #expect(photo.status != nil)
  }

  @Test func theHomeTrashIsOnlyForItsOwnDevice() throws {
    let device = try #require(photo.status?.st_dev)
    #expect(
      TrashCan.home(folder["data/Trash"], on: device + 1) == nil && folder["data"].status == nil)
    #expect(TrashCan.top(ofVolumeHolding: photo.parent, mountPoints: [folder.path]) == folder.path)
    #expect(
      TrashCan.top(ofVolumeHolding: FilePath("/proc/sys"), mountPoints: []) == FilePath("/proc"))
    #expect(TrashCan.mountPoints().contains(FilePath("/proc")))
  }
}
