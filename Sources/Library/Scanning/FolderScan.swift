import Glibc
import Imaging
import Model
import Posix

/// The shots in a folder, as paths relative to it, in no order.
struct FolderScan {
  private struct Identity: Hashable {
    let device: UInt64
    let inode: UInt64
  }

  private(set) var names: NameList = NameList()
  /// All that a `CompanionIndex` needs: sidecars, raw files, videos, and the originals of edits.
  private(set) var companionNames: NameList = NameList()
  /// Those directly in the root.
  private(set) var subfolderNames: [FilePath] = []
  private(set) var folders: FolderStamps = FolderStamps()
  /// Whether it came across a link to a folder, followed or not.
  private(set) var hasLinkedFolders: Bool = false
  private let root: FilePath
  private var visited: Set<Identity> = []
  /// Whether some of `names` may belong to others.
  private var mayHaveParts: Bool = false
  private var subfolders: [FilePath] = []
  /// Walked last, so that a folder that is reached both ways is listed under its own name.
  private var linkedFolders: [FilePath] = []

  /// Only the root has to be readable: subfolders that aren't are passed over.
  init(_ root: FilePath, recursive: Bool, willList: (FilePath) -> Void = { _ in })
    throws(SourceError)
  {
    self.root = root
    willList(root)
    guard let folder = OpenFolder(root) else {
      throw SourceError(errno: errno, at: root)
    }
    _ = isFirstVisit(to: FilePath(""))
    list(folder, at: FilePath(""))
    subfolderNames = subfolders + linkedFolders
    while recursive, listNextSubfolder(willList: willList) {}
    removeParts()
  }

  /// All that is under several folders inside `root`. Those that aren't readable are passed over.
  init(_ root: FilePath, tops: [FilePath], willList: (FilePath) -> Void) {
    self.root = root
    subfolders = tops.reversed().map { $0.moved(from: root, to: FilePath("")) ?? FilePath("") }
    for (top, name) in zip(tops.reversed(), subfolders) where top.status == nil {
      willList(top)
      folders.add(name.bytes[...], status: nil)
    }
    while listNextSubfolder(willList: willList) {}
    removeParts()
  }

  /// Whether a recursive scan would find anything. It stops at the first folder with a picture.
  static func findsPicture(under root: FilePath, willList: (FilePath) -> Void = { _ in }) -> Bool {
    guard var scan = try? FolderScan(root, recursive: false, willList: willList)
    else { return false }
    while scan.names.count == 0, scan.listNextSubfolder(willList: willList) {}
    return scan.names.count > 0
  }

  /// Whether a scan leaves out a subfolder, and all that is in it.
  static func passesOver(_ folder: FilePath) -> Bool {
    folder.isHidden || JunkFolder.isNamed(folder.lastComponent.bytes)
  }

  /// Whether a scan would list a regular file that isn't hidden, and belongs to no other.
  static func isPicture(_ path: FilePath) -> Bool {
    let hint = FileNameHint(path)
    return hint.isShown || (hint == .unknown && startsLikePicture(path))
  }

  /// Returns false when none is left.
  private mutating func listNextSubfolder(willList: (FilePath) -> Void) -> Bool {
    guard let next = subfolders.popLast() ?? linkedFolders.popLast() else { return false }
    let path: FilePath = next.bytes.isEmpty ? root : root.appending(next.bytes)
    guard isFirstVisit(to: next) else { return true }
    willList(path)
    if let folder = OpenFolder(path) { list(folder, at: next) }
    return true
  }

  private mutating func isFirstVisit(to name: FilePath) -> Bool {
    guard let status = root.appending(name.bytes).status else { return false }
    folders.add(name.bytes[...], status: status)
    return visited.insert(Identity(device: UInt64(status.st_dev), inode: UInt64(status.st_ino)))
      .inserted
  }

  private mutating func list(_ folder: OpenFolder, at relative: FilePath) {
    let prefix: [UInt8] = relative.appending("").bytes
    let base: FilePath = root.appending(relative.bytes)
    folder.forEachEntry { name, kind in
      guard name.first != UInt8(ascii: "."), kind != .other else { return }
      if kind == .folder {
        if !JunkFolder.isNamed(name) { subfolders.append(relative.appending(name)) }
        return
      }
      if kind == .link {
        guard let target = base.appending(name).status else { return }
        if target.isFolder, !JunkFolder.isNamed(name) {
          linkedFolders.append(relative.appending(name))
          hasLinkedFolders = true
        }
        guard target.isRegularFile else { return }
      }
      let hint = FileNameHint(name: name)
      if hint.isCompanion {
        companionNames.append {
          $0 += prefix
          $0 += name
        }
      }
      guard hint.isShown || (hint == .unknown && Self.startsLikePicture(base.appending(name)))
      else { return }
      mayHaveParts = mayHaveParts || hint.isCompanion || AppleName.mayBeEdit(name)
      names.append {
        if !prefix.isEmpty { $0 += prefix }
        $0.append(contentsOf: name)
      }
    }
  }

  private mutating func removeParts() {
    guard mayHaveParts else { return }
    let parts: Set<Int> = ShotParts.find(among: names)
    for place in parts where FileNameHint(names[place]) == .picture {
      companionNames.append(names[place])
    }
    names = names.without(parts)
  }

  /// Sound and cameras' small copies begin as videos do, so a video needs a video's name.
  private static func startsLikePicture(_ path: FilePath) -> Bool {
    guard let file = try? OpenFile(path) else { return false }
    return PictureFormat(head: file.read(at: 0, count: PictureFormat.headLength)) ?? .video
      != .video
  }
}
