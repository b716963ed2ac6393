import Library
import Model
import Posix

/// `--index`: both passes over a library, with no window.
struct IndexCommand {
  /// Seconds for which saving waits on a disk that gets no further.
  private static let stallSeconds: Double = 60

  private let library: Library
  private let isWoken: Monitor<Bool>
  private var snapshot: Snapshot
  private var bar: ProgressBar = ProgressBar("Indexing")

  init(_ options: Options) throws(Failure) {
    let isWoken = Monitor(false)
    library = try .openToIndex(options) { isWoken.change { $0 = true } }
    self.isWoken = isWoken
    snapshot = library.first
  }

  mutating func run() throws(Failure) {
    Console.note(part: bar.text(for: 0))
    try awaitLibrary()
    // Reading the miniatures finds any that are damaged, which are then made again.
    var count: Int = countMiniatures()
    if library.isBusy() || count < snapshot.count {
      try awaitLibrary()
      count = countMiniatures()
    }
    guard library.finishChanges(stallSeconds: Self.stallSeconds) else {
      throw failure("the disk isn't answering")
    }
    try checkSaving()
    Console.note(part: bar.text(for: 1))
    let broken: Int = snapshot.count - count
    try Console.print(
      "Indexed \(snapshot.count.counting("picture"))"
        + (broken > 0 ? ", of which \(broken.grouped) can't be shown" : ""))
  }

  private mutating func awaitLibrary() throws(Failure) {
    while true {
      let isBusy: Bool = library.isBusy()
      while let update = library.take() {
        if case .snapshot(let next) = update { snapshot = next }
        if case .indexing(let fraction?) = update { Console.note(part: bar.text(for: fraction)) }
      }
      try checkSaving()
      guard isBusy else { return }
      _ = isWoken.wait { exchange(&$0, with: false) ? true : nil }
    }
  }

  private func countMiniatures() -> Int {
    var count = 0
    snapshot.miniatures?.read(snapshot.ids[...], leastSide: 16) { _, _, _ in count += 1 }
    return count
  }

  private func checkSaving() throws(Failure) {
    if let reason = library.indexFailure { throw failure(reason) }
  }

  private func failure(_ reason: String) -> Failure {
    if bar.isTerminal { Console.note("") }
    return .unable("can't save the index: \(reason)")
  }
}
