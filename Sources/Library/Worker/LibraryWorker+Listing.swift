import Glibc
import Model
import Posix

/// Looking up what there is to choose from. What may hang on a drive has a thread of its own.
extension LibraryWorker {
  func list(_ topic: Listing.Topic) {
    switch topic {
    case .places:
      post { [recentFolders, open = collection.files?.scan.tops ?? []] in
        .listing(Listing(placesWithRecent: recentFolders.all, open: open))
      }
    case .folder(let folder): post { .listing(Listing(folder: folder)) }
    case .applications(let ids):
      post { [files = collection.locations(ofPictures: ids).compactMap(\.path)] in
        let rows: [Listing.Row]? = Applications()?.rows(for: files)
        return .listing(
          Listing(topic, rows: rows ?? [], failure: rows == nil ? "GIO isn't installed" : nil))
      }
    case .trashed: mailbox.post(.listing(Listing(topic, rows: trashedShots.map(Self.row))))
    case .keywords: mailbox.post(.listing(Listing(topic, rows: makeChips().keywordRows)))
    }
  }

  func makeFolder(named typed: String, in parent: FilePath) {
    if let refusal = refusalToChangeFiles { return complain("Can't make a folder: \(refusal)") }
    let name: String = typed.withPlainSpaces
    guard !name.isEmpty, !name.utf8.contains(FilePath.separator), name.first != "." else {
      return complain("A folder's name can't hold a slash, or begin with a dot")
    }
    post {
      let folder: FilePath = parent.appending(name)
      do throws(SystemError) {
        if folder.status?.isFolder != true {
          try SystemError.check(folder) { path, _ in mkdir(path, 0o777) }
        }
        return .listing(Listing(folder: folder))
      } catch {
        return .notice(Notice("Can't make \(name): \(error.reason)", isError: true))
      }
    }
  }

  func launch(_ application: String, on ids: [AssetID]) {
    let files: [FilePath] = handedOn(collection.locations(ofPictures: ids)).compactMap(\.path)
    guard !files.isEmpty, let applications = Applications() else {
      return complain("There is nothing left to open")
    }
    mailbox.post(.notice(applications.launch(application, on: files, output: options.actionOutput)))
  }

  private func post(_ make: @escaping @Sendable () -> Update) {
    inBackground { [mailbox] _, _ in mailbox.post(make()) }
  }

  private static func row(for shot: TrashedShot) -> Listing.Row {
    let when: String? = shot.files[0].info.status.flatMap { LocalTime(FileStamp($0)) }?.minuteText
    let others: String? =
      shot.files.count > 1 ? "with \((shot.files.count - 1).counting("other file"))" : nil
    return Listing.Row(
      shot.files[0].original.lastComponent.text,
      detail: [when, others].compactMap { $0 }.joined(separator: " · "),
      .trashed(shot.files[0].file))
  }
}
