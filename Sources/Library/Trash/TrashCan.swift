import CLinux
import Glibc
import Posix

/// One trash folder, as the freedesktop.org specification lays it out.
struct TrashCan: Equatable {
  let folder: FilePath
  /// The top of the volume, to which its entries' paths are relative. Nil for the home trash.
  let top: FilePath?

  var files: FilePath { folder.appending("files") }
  var info: FilePath { folder.appending("info") }

  /// The home trash, if it is on the device. It is made when it would be.
  static func home(_ folder: FilePath, on device: dev_t) -> TrashCan? {
    var existing: FilePath = folder
    while existing.status == nil, existing.parent != existing { existing = existing.parent }
    guard existing.status?.st_dev == device else { return nil }
    folder.makeFolder()
    return TrashCan(folder: folder, top: nil).prepared()
  }

  /// `.Trash/$uid` where an administrator has made a proper `.Trash`, else `.Trash-$uid`.
  static func onVolume(_ top: FilePath) -> TrashCan? {
    let shared: FilePath = top.appending(".Trash")
    let isProper: Bool = shared.linkStatus.map { $0.isFolder && $0.st_mode & S_ISVTX != 0 } ?? false
    let folders: [FilePath] =
      (isProper ? [shared.appending("\(getuid())")] : []) + [top.appending(".Trash-\(getuid())")]
    for folder in folders {
      folder.makeFolder()
      // Someone else's folder, or a link to one, would hand them the pictures.
      guard let status = folder.linkStatus, status.isFolder, status.st_uid == getuid(),
        let can = TrashCan(folder: folder, top: top).prepared()
      else { continue }
      return can
    }
    return nil
  }

  /// The mount point that holds a folder, whose path has no links in it.
  static func top(ofVolumeHolding folder: FilePath, mountPoints: Set<FilePath>) -> FilePath {
    let device: dev_t? = folder.status?.st_dev
    var top: FilePath = folder
    while top.parent != top, !mountPoints.contains(top), top.parent.status?.st_dev == device {
      top = top.parent
    }
    return top
  }

  /// A bind mount has the same device as its source, so only this table shows where it starts.
  static func mountPoints() -> Set<FilePath> {
    guard let table = setmntent("/proc/self/mounts", "re") else {
      return []
    }
    defer { endmntent(table) }
    var points: Set<FilePath> = []
    var entry = mntent()
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: 16 << 10) { line in
      while getmntent_r(table, &entry, line.baseAddress!, Int32(line.count)) != nil {
        points.insert(FilePath(cString: entry.mnt_dir))
      }
    }
    return points
  }

  private func prepared() -> TrashCan? {
    for part in [files, info] {
      part.makeFolder()
      guard (top == nil ? part.status : part.linkStatus)?.isFolder == true,
        part.withCString({ access($0, W_OK | X_OK) }) == 0
      else { return nil }
    }
    return self
  }
}
