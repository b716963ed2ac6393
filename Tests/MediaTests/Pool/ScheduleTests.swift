import Testing

@testable import Imaging
@testable import Media
@testable import Posix

struct ScheduleTests {
  private let downloads = Monitor<[String: FilePath]>([:])
  private var schedule: Schedule
  private let done = Job.Outcome.finished(.failure(.damaged))

  init() {
    var options = DecodeOptions()
    (options.mailboxByteLimit, options.workerCount) = (1000, 3)
    schedule = Schedule(options: options) { [downloads] address in
      downloads.withLock { $0[address].map { .success(MediaFile($0)) } }
    }
  }

  private func request(_ name: String, _ rendition: Rendition = .thumbnail(side: 8))
    -> DecodeRequest
  {
    DecodeRequest(source: .file(FilePath(name)), rendition: rendition)
  }

  private mutating func claim(_ lane: Lane = .quick) -> Job? { schedule.claim(for: lane, at: 0) }

  @discardableResult
  private mutating func finish(_ job: Job?, _ outcome: Job.Outcome) throws -> Bool {
    schedule.finish(try #require(job), with: outcome, at: 0)
  }

  @Test mutating func theLatestListSetsTheOrder() {
    schedule.want([request("a"), request("b"), request("c")])
    #expect(claim()?.request == request("a"))
    schedule.want([request("c"), request("a"), request("c"), request("d")])
    #expect([claim(), claim(), claim()].map(\.?.request) == [request("c"), request("d"), nil])
  }

  @Test mutating func othersWaitUntilTheFavouredAreDone() throws {
    let preview = request("a", .preview)
    schedule.want([request("b"), preview], favouring: [preview])
    #expect(claim() == nil)
    try finish(claim(.preview), done)
    #expect(claim()?.request == request("b"))
  }

  @Test mutating func aFavouredFileThatHangsHoldsOthersBackOnlyForAMoment() throws {
    let all = [request("hung"), request("b")]
    schedule.want(all, favouring: [all[0]], at: 5)
    #expect(schedule.claim(for: .quick, at: 5)?.request == all[0])
    schedule.want(all, favouring: [all[0]], at: 5.1)
    #expect(schedule.claim(for: .quick, at: 5.1) == nil)
    #expect(schedule.nextChange(in: .quick, at: 5.1) == 5.15)
    #expect(schedule.claim(for: .quick, at: 5.15)?.request == all[1])
    #expect(schedule.nextChange(in: .preview, at: 5.15) ?? .infinity > 5.15)
  }

  @Test mutating func aPictureThatUsesAllCoresHasThemUntilItIsDoneOrSlow() throws {
    let (open, preview) = (request("a", .fitted(PixelSize(9, 9))), request("a", .preview))
    let cells = ["b", "c", "d"].map { request($0) }
    schedule.want(cells)
    for _ in cells { try finish(claim(), .needsGeneralLane()) }
    #expect([claim(.general), claim(.general)].map(\.?.request) == [cells[0], cells[1]])
    schedule.want([preview, open] + cells + [request("e")])
    try finish(claim(.preview), .needsGeneralLane())
    try finish(claim(), .needsGeneralLane(usesAllCores: true))
    let first = claim(.general)
    #expect(first?.request == preview && claim(.general) == nil)
    try finish(first, done)
    #expect(claim(.general)?.request == open && claim(.general) == nil && claim() == nil)
    let next = request("z", .fitted(PixelSize(9, 9)))
    schedule.want([next, request("e")])
    try finish(claim(), .needsGeneralLane(usesAllCores: true))
    #expect(claim(.general) == nil && claim() == nil)
    let slowAt = try #require(schedule.nextChange(in: .quick, at: 0))
    #expect(schedule.claim(for: .quick, at: slowAt)?.request == request("e"))
  }

  @Test func theFirstScreenFavoursWhatShowsSoonest() {
    let (previews, cells) = ([request("a", .preview)], [request("a")])
    let open = [request("a", .fitted(PixelSize(width: 9, height: 9)))]
    let (cold, warm) = (FirstScreen.fromFiles, FirstScreen.fromCache)
    #expect(cold.urgent(previews: previews, others: cells, isOpen: false) == previews)
    #expect(cold.urgent(previews: [], others: cells, isOpen: false) == cells)
    #expect(warm.urgent(previews: previews, others: cells, isOpen: false) == cells)
    #expect(cold.urgent(previews: previews, others: open + cells, isOpen: true) == previews + open)
    let behind = previews + [request("b", .preview)]
    #expect(cold.urgent(previews: behind, others: open, isOpen: true) == previews + open)
    #expect(cold.urgent(previews: previews, others: cells, isOpen: true).isEmpty)
  }

  @Test mutating func aRequestRunsOnceUntilItIsAskedForAgain() throws {
    schedule.want([request("a")])
    try finish(claim(), done)
    schedule.want([request("a")])
    #expect(claim() == nil, "Its result is waiting")
    #expect(schedule.take()?.decoded.request == request("a"))
    schedule.reconsider()
    #expect(claim() == nil, "The list is older than the result")
    schedule.want([request("a")])
    #expect(claim() != nil)
  }

  @Test mutating func workAbandonedJustAsItIsWantedAgainStillRuns() throws {
    schedule.want([request("a")])
    let job = claim()
    schedule.want([])
    #expect(try !schedule.mayGoOn(#require(job), at: 0))
    schedule.want([request("a")])
    #expect(try finish(job, .abandoned) == false)
    #expect(claim()?.request == request("a"))
  }

  @Test mutating func eachKindOfWorkHasItsLane() throws {
    let frame = request("a", .frame(1, .unbounded))
    schedule.want([request("a"), frame, request("a", .preview)])
    #expect(claim(.general) == nil)
    #expect(claim(.preview)?.request == request("a", .preview))
    #expect(claim(.animation)?.request == frame)
    try finish(claim(), .needsGeneralLane())
    #expect(claim() == nil)
    #expect(claim(.general)?.request == request("a"))
  }

  @Test mutating func tilesOfOneLevelShareOneJob() throws {
    let tiles = [(0, 0), (0, 1), (1, 0)].map { request("a", .tile(level: $0, column: $1, row: 0)) }
    schedule.want(tiles)
    let jobs = [claim(), claim()].compactMap { $0 }
    try #require(jobs.map(\.request) == [tiles[0], tiles[2]])
    #expect(jobs[0].otherRenditions == [tiles[1].rendition, tiles[2].rendition])
    schedule.want([tiles[1]])
    #expect(jobs.map { schedule.mayGoOn($0, at: 0) } == [true, false])
  }

  @Test mutating func sparingACoreHoldsTheQuickLaneBack() throws {
    schedule.sparesACore = true
    schedule.want([request("a"), request("b"), request("c"), request("d", .preview)])
    let job = claim()
    #expect(claim() != nil && claim() == nil && claim(.preview) != nil)
    try finish(job, done)
    #expect(claim()?.request == request("c"))
  }

  @Test mutating func nothingBegunBeforeAFileChangedIsHandedOver() throws {
    let both = [request("a"), request("a", .actualSize)]
    schedule.want(both)
    try finish(claim(), done)
    let late = claim()
    schedule.forget([.file(FilePath("a"))])
    #expect([claim(), claim()].map(\.?.request) == both)
    #expect(try !finish(late, done) && schedule.take() == nil)
  }

  @Test mutating func aFullMailboxHoldsWorkBack() throws {
    let bitmap = try Bitmap.allocate(PixelSize(20, 20), isOpaque: true)
    schedule.want([request("a"), request("b")])
    try finish(
      claim(), .finished(.success(Picture(info: PictureInfo(size: bitmap.size), levels: [bitmap]))))
    #expect(claim() == nil)
    #expect(schedule.take()?.madeRoom == true)
    #expect(claim()?.request == request("b"))
  }

  @Test mutating func aRemotePictureWaitsWithoutAWorker() throws {
    schedule.want([DecodeRequest(source: .remote("address"), rendition: .actualSize), request("b")])
    #expect([claim(), claim()].map(\.?.request) == [request("b"), nil])
    downloads.withLock { $0["address"] = FilePath("/copy") }
    schedule.reconsider()
    let file: MediaFile? =
      if case .file(let file) = try claim()?.location.get() { file } else { nil }
    #expect(file?.path == FilePath("/copy"))
  }
}
