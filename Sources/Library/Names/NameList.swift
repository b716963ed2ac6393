import Posix

/// Many byte strings in one allocation, which costs a tenth of an array for each.
struct NameList: Equatable, Sendable {
  private(set) var bytes: [UInt8] = []
  /// Where each name starts, and then where the last one ends.
  private(set) var starts: [Int] = [0]

  var count: Int { starts.count - 1 }

  subscript(index: Int) -> ArraySlice<UInt8> { bytes[starts[index]..<starts[index + 1]] }

  /// The names as paths from a folder, which is empty for names that are absolute.
  func paths(in folder: FilePath) -> some Sequence<FilePath> {
    (0..<count).lazy.map { folder.appending(self[$0]) }
  }

  func without(_ places: Set<Int>) -> NameList {
    guard !places.isEmpty else { return self }
    var rest = NameList()
    rest.reserve(count: count, byteCount: bytes.count)
    for place in 0..<count where !places.contains(place) { rest.append(self[place]) }
    return rest
  }

  mutating func reserve(count: Int, byteCount: Int) {
    starts.reserveCapacity(count + 1)
    bytes.reserveCapacity(byteCount)
  }

  /// Adds the name that `write` appends to the buffer.
  mutating func append(writing write: (inout [UInt8]) -> Void) {
    write(&bytes)
    starts.append(bytes.count)
  }

  mutating func append(_ name: some Sequence<UInt8>) {
    append { $0.append(contentsOf: name) }
  }
}

extension NameList {
  init(_ names: [[UInt8]]) {
    self.init()
    for name in names { append(name) }
  }
}
