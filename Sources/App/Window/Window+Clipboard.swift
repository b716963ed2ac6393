import CClipboard
import CSDL2
import Model
import Posix

extension Window {
  /// Offers the files to programs that paste files, and their paths to those that paste text.
  func copy(_ locations: [Location]) -> Notice {
    let text: String = locations.map { FilePath(bytes: $0.argument).text }.joined(separator: "\n")
    let addresses: [String] = locations.compactMap { $0.path.map(FileURI.encode) }
    let forms: [(type: String, text: String)] =
      [
        ("text/uri-list", addresses.map { $0 + "\r\n" }.joined()),
        ("x-special/gnome-copied-files", (["copy"] + addresses).joined(separator: "\n")),
      ] + ["text/plain;charset=utf-8", "text/plain", "UTF8_STRING"].map { ($0, text) }
    if addresses.count == locations.count, offer(forms) {
      return Notice(
        locations.count == 1
          ? "Copied the file and its path"
          : "Copied \(locations.count.grouped) files and their paths")
    }
    guard SDL_SetClipboardText(text) == 0 else {
      return Notice("Can't copy: \(sdlError)", isError: true)
    }
    return Notice(
      locations.count == 1 ? "Copied the path" : "Copied \(locations.count.grouped) paths")
  }

  private func offer(_ forms: [(type: String, text: String)]) -> Bool {
    let held: [fv_clipboard_form] = forms.map {
      fv_clipboard_form(
        type: SDL_strdup($0.type), bytes: SDL_strdup($0.text), count: $0.text.utf8.count)
    }
    defer {
      for string in held.flatMap({ [$0.type, $0.bytes] }) {
        SDL_free(UnsafeMutableRawPointer(mutating: string))
      }
    }
    return fv_offer_clipboard(UnsafeMutableRawPointer(handle), held, held.count)
  }
}
