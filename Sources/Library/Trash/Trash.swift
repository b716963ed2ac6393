import Glibc
import Model
import Posix

/// A file in the trash, and where it came from.
struct TrashedFile: Equatable, Sendable {
  /// Without links to folders, which might later lead elsewhere.
  let original: FilePath
  let file: FilePath
  let info: FilePath
  /// Tells the entry from another that took its name after the trash was emptied.
  let stamp: FileStamp

  /// A copy of the file from another folder has its stamp, so the info file must agree too.
  var isInTrash: Bool {
    guard file.linkStatus.map(FileStamp.init) == stamp else { return false }
    let key: String.UTF8View = "Path=".utf8
    let lines: [[UInt8]] = LineSplitter.split(info.contents(upTo: 1 << 14))
    guard let stated = lines.first(where: { $0.starts(with: key) })?.dropFirst(key.count) else {
      return true
    }
    // On a drive's own trash it is relative.
    let ending: [UInt8] =
      (stated.first == FilePath.separator ? Array("file://".utf8) : [FilePath.separator]) + stated
    return FileURI.encode(original).utf8.suffix(ending.count).elementsEqual(ending)
  }
}

/// The files of one shot in the trash, with the primary one first.
struct TrashedShot: Equatable, Sendable {
  /// What the collection called the primary file.
  var name: FilePath
  var files: [TrashedFile]
}

enum TrashError: Error, Equatable, Sendable {
  case missing, isFolder, noTrash, nameTaken, notInTrash
  case system(SystemError)

  var reason: String {
    switch self {
    case .missing: "the file is gone"
    case .isFolder: "it is a folder"
    case .noTrash: "no trash folder can be made on that drive"
    case .nameTaken: "another file has its name now, so it stays in the trash"
    case .notInTrash: "it is no longer in the trash"
    case .system(let error): error.reason
    }
  }
}

/// Moves files to the freedesktop.org trash and back, only ever by renaming them.
struct Trash {
  private static let infoSuffix: String = ".trashinfo"
  /// Names are cut to this many bytes, to leave room for a number and the suffix within 255.
  private static let nameLimit: Int = 200
  /// Numbers are tried in turn up to this one, and then at random.
  private static let countingLimit: Int = 20

  /// `$XDG_DATA_HOME/Trash`.
  let home: FilePath?
  var rename: SafeRename = SafeRename()
  /// The top of the volume that holds a folder.
  var volumeTop: (FilePath) -> FilePath = {
    TrashCan.top(ofVolumeHolding: $0, mountPoints: TrashCan.mountPoints())
  }

  /// A symbolic link is trashed itself. On failure the file is where it was. `willMove` is told
  /// of each entry that is about to be tried.
  func add(_ path: FilePath, willMove: (TrashedFile) -> Void = { _ in }) throws(TrashError)
    -> TrashedFile
  {
    guard let folder = path.parent.resolved, let status = path.linkStatus,
      let device = folder.status?.st_dev
    else { throw .missing }
    guard !status.isFolder else { throw .isFolder }
    // Saying so now is clearer than "no trash", and leaves no empty trash folder behind.
    do { try folder.checkWritable() } catch {
      throw .system(error)
    }
    let real: FilePath = folder.appending(path.lastComponent.bytes)
    var entry: (file: FilePath, info: FilePath)?
    func announce(_ file: FilePath, _ info: FilePath) {
      willMove(TrashedFile(original: real, file: file, info: info, stamp: FileStamp(status)))
    }
    if let can = home.flatMap({ TrashCan.home($0, on: device) }) {
      entry = try move(real, into: can, willMove: announce)
    }
    if entry == nil, let can = TrashCan.onVolume(volumeTop(folder)) {
      entry = try move(real, into: can, willMove: announce)
    }
    guard let entry else { throw .noTrash }
    return TrashedFile(
      original: real, file: entry.file, info: entry.info,
      stamp: FileStamp(entry.file.linkStatus ?? status))
  }

  /// Never replaces a file. A folder that has since been removed is made again.
  func restore(_ trashed: TrashedFile) throws(TrashError) {
    guard trashed.isInTrash else { throw .notInTrash }
    trashed.original.parent.makeFolder(mode: 0o777)
    rename.checkpoint()
    do {
      try rename.move(trashed.file, to: trashed.original)
    } catch {
      throw error.code == EEXIST ? .nameTaken : .system(error)
    }
    rename.checkpoint()
    trashed.info.unlink()
  }

  /// The info file comes first and claims the name, so no file is ever in the trash without one.
  /// Nil when the can turns out to be on another mount.
  private func move(
    _ path: FilePath, into can: TrashCan, willMove: (_ file: FilePath, _ info: FilePath) -> Void
  ) throws(TrashError) -> (
    file: FilePath, info: FilePath
  )? {
    let record: [UInt8] = Self.record(
      for: can.top.flatMap { path.moved(from: $0, to: FilePath("")) } ?? path)
    for attempt in 1...(2 * Self.countingLimit) {
      let number: Int = attempt <= Self.countingLimit ? attempt : .random(in: 100..<1_000_000_000)
      let name: [UInt8] = Self.name(for: path.lastComponent.bytes, number: number)
      let file: FilePath = can.files.appending(name)
      let info: FilePath = can.info.appending(name + Self.infoSuffix.utf8)
      guard file.linkStatus == nil else { continue }
      do throws(SystemError) {
        try create(info, holding: record)
        willMove(file, info)
        do throws(SystemError) {
          rename.checkpoint()
          try rename.move(path, to: file)
          return (file, info)
        } catch {
          if error.code == EEXIST || file.linkStatus == nil { info.unlink() }
          throw error
        }
      } catch {
        if error.code == EXDEV { return nil }
        guard error.code == EEXIST else { throw .system(error) }
      }
    }
    throw .system(SystemError(code: EEXIST))
  }

  private func create(_ info: FilePath, holding record: [UInt8]) throws(SystemError) {
    rename.checkpoint()
    let descriptor: Int32 = try SystemError.check(info) { path, _ in
      open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    }
    rename.checkpoint()
    let written: Int = write(descriptor, record, record.count)
    let code: Int32 = written < 0 ? errno : ENOSPC
    guard close(descriptor) == 0, written == record.count else {
      info.unlink()
      throw SystemError(code: code)
    }
  }

  private static func record(for path: FilePath) -> [UInt8] {
    let encoded: Substring = FileURI.encode(path).dropFirst("file://".count)
    let now: String = LocalTime(secondsSince1970: time(nil))?.isoText ?? ""
    return Array("[Trash Info]\nPath=\(encoded)\nDeletionDate=\(now)\n".utf8)
  }

  /// `a.jpg`, then `a.2.jpg`, and so on.
  static func name(for original: [UInt8], number: Int) -> [UInt8] {
    let longestExtension = 12
    let dot: Int =
      original.dropFirst().suffix(longestExtension).lastIndex(of: UInt8(ascii: "."))
      ?? original.count
    var end: Int = min(dot, nameLimit)
    // Cut between characters: UTF-8's continuation bytes start with the bits 10.
    while end < dot, end > nameLimit - 3, original[end] & 0xC0 == 0x80 { end -= 1 }
    let suffix: String = number == 1 ? "" : ".\(number)"
    return Array(original[..<end]) + Array(suffix.utf8) + Array(original[dot...])
  }
}
