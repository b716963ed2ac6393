import Glibc
import Posix

/// A folder that parcels go to. It gives each names that nothing there has, and that would join it to
/// no other shot.
struct Destination {
  /// Without links.
  let folder: FilePath
  /// What is there or is promised, by `key`.
  private var taken: [FilePath: [FilePath]] = [:]

  /// The folder is made if need be, but not those above it, which may be on a drive that is away.
  init(_ named: FilePath) throws(SystemError) {
    if named.status == nil { try SystemError.check(named) { path, _ in mkdir(path, 0o777) } }
    folder = named.resolved ?? named
    guard let listing = OpenFolder(folder) else { throw SystemError(code: errno) }
    try folder.checkWritable()
    listing.forEachEntry { name, _ in
      let path: FilePath = folder.appending(name)
      taken[Self.key(of: path), default: []].append(path)
    }
    Draft.sweep(folder)
  }

  /// By the folder's identity, which a bind mount shares.
  func holds(_ parcel: Parcel) -> Bool {
    guard let own = folder.status, let other = parcel.files[0].source.parent.status else {
      return false
    }
    return own.st_dev == other.st_dev && own.st_ino == other.st_ino
  }

  /// Where a name is taken, every file of the parcel gets the same number: `DSC_1-2.JPG`. A copy
  /// that finds some of its own files there, and no stranger, only adds the rest. False when
  /// only a sidecar differs, which is no reason for a second copy of the picture.
  mutating func address(_ parcel: inout Parcel, isSame: (FilePath, FilePath) -> Bool) -> Bool {
    let isCopy: Bool = !parcel.files.contains(where: \.leaves)
    for number in 1... {
      for place in parcel.files.indices {
        parcel.files[place].destination = folder.appending(
          Self.name(of: parcel.files[place].source, in: parcel, number: number))
      }
      let there = Set(parcel.files.flatMap { taken[Self.key(of: $0.destination)] ?? [] })
      guard isCopy || there.isEmpty else { continue }
      let found: [Int] = parcel.files.indices.filter {
        there.contains(parcel.files[$0].destination)
      }
      guard found.count == there.count else { continue }
      let others: [Parcel.File] = found.map { parcel.files[$0] }.filter {
        !isSame($0.source, $0.destination)
      }
      if !others.isEmpty {
        if found.contains(0), others.allSatisfy({ FileNameHint($0.source) == .sidecar }) {
          return false
        }
        continue
      }
      for place in found { parcel.files[place].wasThere = true }
      break
    }
    for file in parcel.files {
      taken[Self.key(of: file.destination), default: []].append(file.destination)
    }
    return true
  }

  private static func name(of file: FilePath, in parcel: Parcel, number: Int) -> [UInt8] {
    let name: [UInt8] = file.lastComponent.bytes
    guard number > 1 else { return name }
    let stem: [UInt8] = parcel.files[0].source.lastComponent.stem.bytes
    // Takeout's other spellings would no longer name the picture.
    if file.hasExtension("json"), !name.starts(with: stem + ".".utf8) {
      return Self.name(of: parcel.files[0].source, in: parcel, number: number) + ".json".utf8
    }
    let end: Int = name.starts(with: stem) ? stem.count : shotName(in: name).count
    return Array(name[..<end]) + Array("-\(number)".utf8) + name[end...]
  }

  /// The same for the files that could be of one shot, in any letter case, as some drives have none.
  private static func key(of file: FilePath) -> FilePath {
    let name: [UInt8] = shotName(in: file.lastComponent.bytes)
    let original: [UInt8] = AppleName(stem: name[...])?.original.bytes ?? name
    return FilePath(bytes: original.map(\.asciiLowercased))
  }

  /// Without the extensions of a sidecar and of a picture.
  private static func shotName(in name: [UInt8]) -> [UInt8] {
    let dot: Int? =
      FileNameHint(name[...]) == .sidecar ? name.lastIndex(of: UInt8(ascii: ".")) : nil
    return FilePath(bytes: Array(name[..<(dot ?? name.count)])).stem.bytes
  }
}
