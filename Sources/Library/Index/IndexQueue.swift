/// What each picture of a collection needs next, by `AssetID.number`, and whose turn it is.
struct IndexQueue: Sendable {
  enum Step: Int, CaseIterable, Sendable {
    /// Compare the file with the index.
    case check
    /// Read its headers.
    case read
    /// Like `check`, for a picture that came from a catalog, and is shown on trust meanwhile.
    case audit
    /// Make its miniature from its pixels.
    case decode
  }

  private struct Standing {
    var step: Step?
    var isWanted: Bool = false
    /// Whether a thread is at work on it, and whether its step was set again since that began.
    var isTaken: Bool = false
    var isOvertaken: Bool = false
  }

  /// Those of one step. Numbers that have left the step are passed over when their turn comes.
  private struct Line {
    var numbers: ArraySlice<Int32> = []
    /// With those that are taken.
    var count: Int = 0
  }

  private var standings: [Standing] = []
  private var all: [Line] = Step.allCases.map { _ in Line() }
  private var wanted: [Line] = Step.allCases.map { _ in Line() }

  func count(_ steps: Step..., onlyWanted: Bool = false) -> Int {
    steps.reduce(0) { $0 + (onlyWanted ? wanted : all)[$1.rawValue].count }
  }

  func step(of number: Int) -> Step? { number < standings.count ? standings[number].step : nil }

  mutating func set(_ number: Int, to step: Step?) {
    makeRoom(for: number)
    let old: Standing = standings[number]
    if let left = old.step?.rawValue {
      all[left].count -= 1
      if old.isWanted { wanted[left].count -= 1 }
    }
    (standings[number].step, standings[number].isOvertaken) = (step, old.isTaken)
    guard let joined = step?.rawValue else { return }
    all[joined].count += 1
    all[joined].numbers.append(Int32(number))
    guard old.isWanted else { return }
    wanted[joined].count += 1
    wanted[joined].numbers.append(Int32(number))
  }

  /// These go first at every step, in place of those that did.
  mutating func want(_ numbers: [Int]) {
    for number in standings.indices { standings[number].isWanted = false }
    wanted = Step.allCases.map { _ in Line() }
    for number in numbers {
      makeRoom(for: number)
      guard !exchange(&standings[number].isWanted, with: true),
        let step = standings[number].step?.rawValue
      else { continue }
      wanted[step].count += 1
      wanted[step].numbers.append(Int32(number))
    }
  }

  /// Each must be given back with `finish`.
  mutating func take(_ step: Step, onlyWanted: Bool, limit: Int) -> [Int] {
    var line: ArraySlice<Int32> =
      onlyWanted
      ? exchange(&wanted[step.rawValue].numbers, with: [])
      : exchange(&all[step.rawValue].numbers, with: [])
    var taken: [Int] = []
    while taken.count < limit, let number = line.popFirst().map(Int.init) {
      guard standings[number].step == step, !standings[number].isTaken else { continue }
      standings[number].isTaken = true
      taken.append(number)
    }
    // An empty slice would hold on to all that it ever had.
    guard !line.isEmpty else { return taken }
    if onlyWanted {
      wanted[step.rawValue].numbers = line
    } else {
      all[step.rawValue].numbers = line
    }
    return taken
  }

  /// False when the picture has changed or gone since it was taken, so that the work is void.
  /// Otherwise its next step has to be set.
  mutating func finish(_ number: Int) -> Bool {
    standings[number].isTaken = false
    guard standings[number].isOvertaken else { return true }
    set(number, to: standings[number].step)
    return false
  }

  private mutating func makeRoom(for number: Int) {
    guard number >= standings.count else { return }
    standings += repeatElement(Standing(), count: number + 1 - standings.count)
  }
}
