import Model
import Posix

/// Files that go to another folder together or not at all: a shot, or the shots of one stem.
struct Parcel: Sendable {
  struct File: Sendable {
    /// Without links to folders.
    let source: FilePath
    /// False for a copy. In a move, that is a file that another shot still needs.
    var leaves: Bool
    var destination: FilePath = FilePath("")
    /// Whether the same bytes were at the destination already.
    var wasThere: Bool = false
    /// Of the source and of the destination, once it has arrived.
    var stamps: (source: FileStamp, destination: FileStamp)?
  }

  struct Shot: Sendable {
    /// The place of its picture in `files`.
    let primary: Int
    let isMarked: Bool
    /// What the collection calls that.
    let names: [FilePath]
  }

  var files: [File] = []
  var shots: [Shot] = []

  var pictures: [FilePath] { shots.map { files[$0.primary].source } }
  var deliveredPictures: [FilePath] { shots.map { files[$0.primary].destination } }
  var isRenamed: Bool { files.contains { $0.source.lastComponent != $0.destination.lastComponent } }

  /// Which files go is decided as it is for the trash.
  static func all(
    of plan: TrashPlan, leaving: Bool, isMarked: (FilePath) -> Bool, hasCell: (FilePath) -> Bool
  ) -> [Parcel] {
    var plan: TrashPlan = plan
    var parcels: [Parcel] = []
    var places: [FilePath: Int] = [:]
    let versions: [FilePath: [FilePath]] = versionSidecars(
      in: Set(plan.shots.map(\.primary.parent)))
    for shot in plan.shots {
      let place: Int = places[shot.primary.stem] ?? parcels.count
      if place == parcels.count { parcels.append(Parcel()) }
      places[shot.primary.stem] = place
      let primary: Int = parcels[place].add(shot.primary, leaves: leaving)
      parcels[place].shots.append(
        Shot(primary: primary, isMarked: shot.names.contains(where: isMarked), names: shot.names))
      let following: [FilePath] = leaving ? plan.companions(following: shot, hasCell: hasCell) : []
      for file in plan.finder.companions(of: shot.primary) {
        _ = parcels[place].add(file, leaves: following.contains(file))
      }
      for file in parcels[place].files {
        for version in versions[file.source] ?? [] {
          _ = parcels[place].add(version, leaves: file.leaves)
        }
      }
    }
    return parcels
  }

  /// By picture. darktable keeps the further versions of `a.NEF` in `a_01.NEF.xmp` and so on.
  private static func versionSidecars(in folders: Set<FilePath>) -> [FilePath: [FilePath]] {
    var found: [FilePath: [FilePath]] = [:]
    for sidecar in folders.flatMap({ $0.files { $0.suffix(4).elementsEqual(".xmp".utf8) } }) {
      let named = FilePath(bytes: sidecar.bytes.dropLast(4))
      let stem: [UInt8] = named.stem.bytes
      guard stem.suffix(2).allSatisfy(\.isASCIIDigit), stem.dropLast(2).last == UInt8(ascii: "_"),
        named.isKnownToBeMissing
      else { continue }
      found[
        FilePath(bytes: Array(stem.dropLast(3) + named.bytes.dropFirst(stem.count))), default: []
      ].append(sidecar)
    }
    return found
  }

  /// The way back for a parcel that was moved, with the sidecars that it has gained since.
  func returning(with finder: ShotFinder) -> Parcel {
    var back = Parcel()
    // A companion that has gone meanwhile mustn't hold the picture up.
    back.files = files.map {
      let isGone: Bool =
        $0.destination.isKnownToBeMissing && !deliveredPictures.contains($0.destination)
      return File(
        source: $0.destination, leaves: true, destination: $0.source, wasThere: !$0.leaves || isGone
      )
    }
    back.shots = shots
    for shot in shots {
      let (here, home) = (files[shot.primary].destination.stem, files[shot.primary].source.stem)
      for file in finder.companions(of: files[shot.primary].destination)
      where FileNameHint(file) == .sidecar && file.bytes.starts(with: here.bytes)
        && !back.files.contains(where: { $0.source == file })
      {
        back.files.append(
          File(
            source: file, leaves: true,
            destination: FilePath(bytes: home.bytes + file.bytes.dropFirst(here.bytes.count))))
      }
    }
    return back
  }

  private mutating func add(_ path: FilePath, leaves: Bool) -> Int {
    guard let known = files.firstIndex(where: { $0.source == path }) else {
      files.append(File(source: path, leaves: leaves))
      return files.count - 1
    }
    if leaves { files[known].leaves = true }
    return known
  }
}
