import TestSupport
import Testing

@testable import Library
@testable import Posix

/// A file stands in for the kernel's table.
struct MountWatcherTests {
  private let folder: ScratchFolder

  init() throws {
    folder = try ScratchFolder()
    try mount([])
  }

  private func mount(_ points: [String], number: Int = 40) throws {
    let lines = (["/"] + points).map {
      "\($0 == "/" ? 1 : number) 1 8:1 / \($0) rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
    }
    try folder.write(Array(lines.joined().utf8), to: "table")
  }

  @Test(arguments: [
    (#"/srv/my\040disk/photos"#, true), (#"/srv/my\040disk"#, true),
    (#"/srv/my\040disk/photos/2020/card"#, true), ("/run/media/ann/CARD", true),
    (#"/srv/my\040disk/photos2"#, false), ("/srv/my", false), ("/snap/core/17", false),
  ])
  func onlyADriveAtAboveOrBelowTheFolderMatters(point: String, matters: Bool) throws {
    let watcher = MountWatcher(for: [FilePath("/srv/my disk/photos")], table: folder["table"])
    #expect(!watcher.takeChange())
    for (points, number) in [([point], 40), ([point], 41), ([], 0)] {
      try mount(points, number: number)
      #expect(watcher.takeChange() == matters)
      #expect(!watcher.takeChange())
    }
  }

  @Test func aLinkIsFollowedToItsDrive() throws {
    try folder.run("mkdir drive; ln -s drive/photos Pictures")
    let watcher = MountWatcher(for: [folder["Pictures"]], table: folder["table"])
    try folder.run("mkdir drive/photos")
    try mount([folder["drive"].text])
    #expect(watcher.takeChange())
    try mount([folder["drive"].text, folder["drive/photos/card"].text])
    #expect(watcher.takeChange())
  }

  @Test func aSystemWithNoTableHasNoChanges() {
    #expect(!MountWatcher(for: [folder.path], table: folder["none"]).takeChange())
  }
}
