import Glibc

extension FilePath {
  @inlinable package static var separator: UInt8 { UInt8(ascii: "/") }

  /// The value of an environment variable, when that is an absolute path.
  package init?(environment name: String) {
    guard let value = getenv(name) else { return nil }
    self.init(cString: value)
    guard isAbsolute else { return nil }
  }

  /// The folder that a variable names, or else its usual place in the home folder.
  package static func userFolder(_ variable: String, orInHome usual: String) -> FilePath? {
    FilePath(environment: variable) ?? FilePath(environment: "HOME")?.appending(usual)
  }

  package static var userCache: FilePath? { userFolder("XDG_CACHE_HOME", orInHome: ".cache") }

  package init(cString: UnsafePointer<CChar>) {
    self.init(bytes: Array(UnsafeRawBufferPointer(start: cString, count: strlen(cString))))
  }

  package var isAbsolute: Bool { bytes.first == Self.separator }

  package var lastComponent: FilePath {
    guard let end = bytes.lastIndex(where: { $0 != Self.separator }) else { return self }
    let start: Int = bytes[..<end].lastIndex(of: Self.separator).map { $0 + 1 } ?? 0
    return FilePath(bytes: Array(bytes[start...end]))
  }

  /// The folder that holds an absolute path.
  package var parent: FilePath {
    FilePath(bytes: Array(bytes.prefix(max(1, bytes.lastIndex(of: Self.separator) ?? 0))))
  }

  @inlinable package func appending(_ name: some Sequence<UInt8>) -> FilePath {
    var joined = FilePath(bytes: [])
    joined.bytes.reserveCapacity(bytes.count + 1 + name.underestimatedCount)
    joined.bytes += bytes
    if !bytes.isEmpty, bytes.last != Self.separator { joined.bytes.append(Self.separator) }
    joined.bytes.append(contentsOf: name)
    return joined
  }

  package func appending(_ name: String) -> FilePath { appending(name.utf8) }

  /// The path with every link followed, or nil when nothing is there.
  package var resolved: FilePath? {
    guard let real = withCString({ realpath($0, nil) })
    else { return nil }
    defer { free(real) }
    return FilePath(cString: real)
  }

  /// The same place, from the root and without `.` or `..`. Links keep their own names, except
  /// before a `..`, where only the file system knows what the parent is.
  package var absolute: FilePath {
    var path: FilePath = (isAbsolute ? nil : FilePath(".").resolved) ?? FilePath("/")
    for component in bytes.split(separator: Self.separator) {
      if component.elementsEqual("..".utf8) {
        path = (path.resolved ?? path).parent
      } else if !component.elementsEqual(".".utf8) {
        path = path.appending(component)
      }
    }
    return path
  }

  /// Hashing all the bytes at once is many times faster than an array's way, one by one.
  @inlinable package func hash(into hasher: inout Hasher) {
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
  }
}
