import CGIO
import Glibc
import Model
import Posix

/// The desktop's applications, through GIO, which is loaded when they are first asked for.
struct Applications {
  private typealias List = UnsafeMutablePointer<GList>

  private static let ownEntry: String = "fluidview.desktop"
  /// Bytes by which a file without an extension is told.
  private static let headLength: Int = 256

  private var gio: fv_gio = fv_gio()

  init?() {
    guard fv_gio_find(&gio, dlopen("libgio-2.0.so.0", RTLD_NOW)) else { return nil }
  }

  /// Those that take the most of the files' types, with the user's default first.
  func rows(for files: [FilePath]) -> [Listing.Row] {
    let samples = Dictionary(files.map { ($0.bytes.suffix(4), $0) }) { first, _ in first }
    var rows: [(row: Listing.Row, count: Int)] = []
    for type in Set(samples.values.map(type)).sorted() {
      visit(gio.app_info_get_all_for_type(type)) { application, entry in
        let row = Listing.Row(
          name(of: application), .application(entry))
        if let known = rows.firstIndex(where: { $0.row == row }) {
          rows[known].count += 1
        } else {
          rows.append((row, 1))
        }
      }
    }
    return rows.sorted { $0.count > $1.count }.map(\.row)
  }

  /// What the application prints goes to `output`.
  func launch(_ entry: String, on files: [FilePath], output: Int32) -> Notice {
    var notice = Notice("That application is no longer installed", isError: true)
    visit(gio.app_info_get_all()) { application, candidate in
      guard candidate == entry else { return }
      let addresses: List? = files.reversed().reduce(nil) {
        g_list_prepend($0, g_strdup(FileURI.encode($1)))
      }
      defer { g_list_free_full(addresses, g_free) }
      let name: String = name(of: application)
      var error: UnsafeMutablePointer<GError>?
      defer { g_clear_error(&error) }
      _ = gio.desktop_app_info_launch_uris_as_manager_with_fds(
        application, addresses, nil, G_SPAWN_SEARCH_PATH, nil, nil, nil, nil, -1, output, output,
        &error)
      notice =
        error.map {
          Notice("Can't start \(name): \(String(cString: $0.pointee.message))", isError: true)
        }
        ?? Notice("Opening \(Tally.subject(files)) with \(name)")
    }
    return notice
  }

  private func name(of application: OpaquePointer?) -> String {
    gio.app_info_get_display_name(application).map { String(cString: $0) } ?? ""
  }

  private func type(of file: FilePath) -> String {
    let head: [UInt8] = file.contents(upTo: Self.headLength)
    return String(
      taking: file.withCString { gio.content_type_guess($0, head, gsize(head.count), nil) }) ?? ""
  }

  /// Takes the list over.
  private func visit(
    _ list: List?, _ body: (_ application: OpaquePointer?, _ entry: String) -> Void
  ) {
    defer { g_list_free_full(list, gio.object_unref) }
    for node in sequence(first: list, next: { $0?.pointee.next }).prefix(while: { $0 != nil }) {
      let application = OpaquePointer(node?.pointee.data)
      guard let entry = gio.app_info_get_id(application).map({ String(cString: $0) }),
        entry != Self.ownEntry
      else { continue }
      body(application, entry)
    }
  }
}
