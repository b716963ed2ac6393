import Posix

/// Decides which files go to the trash. Every trash comes through here, and is decided from the
/// disk and the saved marks as they are at that moment, by real path.
struct TrashPlan {
  struct Shot {
    /// Without links to folders.
    let primary: FilePath
    /// What the collection calls it. A list may reach one file in several ways.
    var names: [FilePath]
  }

  /// As many links in a row as the kernel follows.
  private static let linkLimit: Int = 40

  private(set) var shots: [Shot] = []
  /// The shots that were asked for, and stay because of a mark.
  private(set) var sparedCount: Int = 0
  let finder: ShotFinder
  /// For each companion, those that could own it and haven't gone.
  private var owners: [FilePath: Set<FilePath>]

  /// A shot stays if one of its files is in `marked`, or is what a link among a marked shot's files
  /// leads to.
  init(
    _ pictures: [FilePath], sparing marked: [FilePath], except selection: [FilePath] = [],
    clues: ClueReader = ClueReader()
  ) {
    var maker = FileKey.Maker()
    var places: [FilePath: Int] = [:]
    var asked: [Shot] = []
    for name in pictures {
      let real: FilePath = maker.key(for: name).path
      if places[real] == nil {
        places[real] = asked.count
        asked.append(Shot(primary: real, names: []))
      }
      asked[places[real] ?? 0].names.append(name)
    }
    let selected = Set(selection.map { maker.key(for: $0).path })
    let kept: [FilePath] = marked.map { maker.key(for: $0).path }.filter { !selected.contains($0) }
    let folders = Set(asked.map(\.primary.parent))
    let near: [FilePath] = kept.filter { folders.contains($0.parent) && $0.linkStatus != nil }
    let finder = ShotFinder(for: asked.map(\.primary) + near, clues: clues)
    (self.finder, owners) = (finder, finder.ownership)
    var keepers = Set(kept)
    for file in kept + near.flatMap(finder.companions) {
      for target in sequence(first: file, next: \.linkTarget).dropFirst().prefix(Self.linkLimit) {
        keepers.insert(maker.key(for: target).path)
      }
    }
    // A list can name a keeper's raw file without the keeper, so owners count too.
    shots = asked.filter { [owners] in
      keepers.isDisjoint(
        with: [$0.primary] + finder.companions(of: $0.primary) + (owners[$0.primary] ?? []))
    }
    sparedCount = asked.count - shots.count
  }

  /// Call it once a shot's primary file has gone. Returns the companions that follow it, which are
  /// those that nothing left behind could own, and that aren't shown in their own right.
  mutating func companions(following shot: Shot, hasCell: (FilePath) -> Bool) -> [FilePath] {
    var leaving: [FilePath] = [shot.primary]
    // Each file has left before those that it owns are looked at.
    for file in finder.companions(of: shot.primary) {
      owners[file]?.subtract(leaving)
      let isShown: Bool = shot.names.contains {
        hasCell($0.parent.appending(file.lastComponent.bytes))
      }
      if owners[file]?.isEmpty != false, !isShown { leaving.append(file) }
    }
    return Array(leaving.dropFirst())
  }
}
