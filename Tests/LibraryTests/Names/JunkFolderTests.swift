import Testing

@testable import Library

struct JunkFolderTests {
  @Test func binsAndPreviewsAreToldFromAnOwnersFolders() {
    let junk = [
      "@eaDir", "#recycle", "@Recycle", "$RECYCLE.BIN", "$Recycle.Bin", "#snapshot", "@__thumb",
      "@Recently-Snapshot", "System Volume Information", "RECYCLER", "lost+found", "__MACOSX",
      "Catalog Previews.lrdata",
    ]
    let own = [
      "@home", "#1 trip", "$5 finds", "recycle", "my @eaDir", "lost", "lrdata", "thumbs", "",
    ]
    #expect((junk + own).filter { JunkFolder.isNamed(Array($0.utf8)) } == junk)
  }
}
