import CLinux
import Glibc

/// Renames a file without ever replacing another. At every moment the file has at least one name.
package struct SafeRename {
  /// From the best way to the last resort. Each is used only where those before are unsupported.
  package enum Method: CaseIterable {
    case atomic
    /// For NFS and many FUSE file systems.
    case hardLink
    /// Claims the name with an empty file, and then replaces that.
    case placeholder
  }

  var best: Method
  /// Called between any two changes to the disk.
  package var checkpoint: () -> Void

  package init(best: Method = .atomic, checkpoint: @escaping () -> Void = {}) {
    self.best = best
    self.checkpoint = checkpoint
  }

  package func move(_ old: FilePath, to new: FilePath) throws(SystemError) {
    if best == .atomic {
      do {
        try SystemError.check(old, new, fv_rename_without_replacing)
        return
      } catch {
        guard [EINVAL, ENOSYS, EOPNOTSUPP].contains(error.code) else { throw error }
      }
    }
    let isLinked: Bool = best == .placeholder ? false : try link(old, as: new)
    if !isLinked {
      close(
        try SystemError.check(new) { path, _ in
          open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        })
    }
    checkpoint()
    do {
      try SystemError.check(old, new) { isLinked ? Glibc.unlink($0) : rename($0, $1) }
    } catch {
      // If someone else has just removed the old name, the link is all that is left of the file.
      if isLinked, error.code == ENOENT { return }
      // A network can report failure for a call that worked, so check that the old name is there.
      if isLinked ? old.linkStatus != nil : new.linkStatus?.st_size == 0 { new.unlink() }
      throw error
    }
  }

  /// False where hard links are unsupported. A symbolic link is linked itself, not followed.
  private func link(_ old: FilePath, as new: FilePath) throws(SystemError) -> Bool {
    do {
      try SystemError.check(old, new) { linkat(AT_FDCWD, $0, AT_FDCWD, $1, 0) }
      return true
    } catch {
      guard [EPERM, ENOSYS, EOPNOTSUPP, EMLINK].contains(error.code) else { throw error }
      return false
    }
  }
}
