import CGLib
import Glibc
import Posix

/// The lines of a config file, before it is known what they mean.
struct ConfigFile {
  enum Group: String, CaseIterable {
    case options, keys, actions
  }

  struct Line {
    /// From 1.
    let number: Int
    let group: Group
    let name: String
    let value: [UInt8]
  }

  static var usualPath: FilePath? {
    FilePath.userFolder("XDG_CONFIG_HOME", orInHome: ".config")?.appending("fluidview/config")
  }

  let name: String
  private(set) var lines: [Line] = []

  init(path: FilePath) throws(Failure) {
    var (contents, count): (UnsafeMutablePointer<CChar>?, gsize) = (nil, 0)
    guard path.withCString({ g_file_get_contents($0, &contents, &count, nil) }) != 0 else {
      let failure = SystemError(code: path.status?.isFolder == true ? EISDIR : Self.fault(of: path))
      throw .unable("can't read the config file \(path.text): \(failure.reason)")
    }
    defer { g_free(contents) }
    try self.init(
      Array(UnsafeRawBufferPointer(start: contents, count: Int(count))), name: path.text)
  }

  /// GKeyFile is given a line at a time, since it keeps no line numbers and drops a repeated key.
  init(_ bytes: [UInt8], name: String) throws(Failure) {
    self.name = name
    var group: Group?
    let texts: [ArraySlice<UInt8>] = bytes.split(
      separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    for (number, text) in zip(1..., texts) {
      do throws(Failure) {
        switch try KeyFileLine(LineSplitter.split(Array(text)).first ?? []) {
        case .blank: break
        case .group(let title): group = try Self.group(titled: title)
        case .pair(let key, let value):
          guard let group else {
            throw .misuse("'\(key.prefix(40))' needs [options], [keys] or [actions] above it")
          }
          lines.append(Line(number: number, group: group, name: key, value: value))
        }
      } catch {
        throw error.at(line: number, of: name)
      }
    }
  }

  /// Whether the last line for it has a value.
  func sets(_ option: String) -> Bool {
    lines.last { $0.group == .options && $0.name.lowercased() == option }?.value.unquoted.isEmpty
      == false
  }

  /// GLib leaves `errno` changed.
  private static func fault(of path: FilePath) -> Int32 {
    path.withCString { access($0, R_OK) == 0 ? EIO : errno }
  }

  private static func group(titled title: String) throws(Failure) -> Group {
    let plain: String = title.lowercased().filter { !$0.isWhitespace }
    if let group = Group(rawValue: plain) { return group }
    let hint: String =
      plain.nearest(among: Group.allCases.map(\.rawValue)).map { "did you mean [\($0)]?" }
      ?? "there are [options], [keys] and [actions]"
    throw .misuse("unknown group [\(title.prefix(40))] (\(hint))")
  }
}
