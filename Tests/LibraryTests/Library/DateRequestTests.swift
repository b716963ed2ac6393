import TestSupport
import Testing

@testable import Library
@testable import Model

struct DateRequestTests {
  @Test func aFolderWithNoIndexTellsWhenAPictureWasTakenOrElseModified() throws {
    let folder = try ScratchFolder(trip: "IMG_20210314_120500.jpg", "b.jpg")
    try folder.run("touch -d '2019-07-01 08:30' trip/b.jpg")
    let rig = try LibraryRig(folder)
    let ids = rig.pick("IMG_20210314_120500.jpg") + rig.pick("b.jpg")
    try rig.send(.dates(of: ids))
    #expect(ids.map { rig.dates[$0]??.isoText } == ["2021-03-14T12:05:00", "2019-07-01T08:30:00"])
  }
}
