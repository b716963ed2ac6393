import Posix

/// The order in which people count: `scan 9`, `Scan 10`, `scan 100`. Case and accents only
/// break ties.
///
/// Each name becomes a key whose plain byte order is the natural one. The keys are then sorted by
/// radix, which looks at each byte once where comparing would go over shared prefixes many times.
struct NaturalOrder {
  /// Below this many names, comparing beats counting.
  private static let smallGroup: Int = 24

  private let names: NameList
  private var keys: NameList = NameList()
  private var order: [Int]
  private var scratch: [Int]

  /// The indices of the names, in order.
  static func sort(_ names: NameList) -> [Int] {
    var sorter = NaturalOrder(names)
    var groups: [(range: Range<Int>, depth: Int)] = [(0..<names.count, 0)]
    while let group = groups.popLast() {
      if group.range.count < smallGroup {
        sorter.sortByComparing(group.range, from: group.depth)
      } else {
        for part in sorter.split(group.range, at: group.depth) {
          groups.append((part, group.depth + 1))
        }
      }
    }
    return sorter.order
  }

  private init(_ names: NameList) {
    self.names = names
    order = Array(0..<names.count)
    scratch = order
    var letters = BaseLetters()
    for index in 0..<names.count {
      let name: ArraySlice<UInt8> = names[index]
      let isASCII: Bool = name.allSatisfy { $0 < 0x80 }
      let folded: ArraySlice<UInt8> = isASCII ? name : letters.fold(name)[...]
      keys.append { key in folded.withUnsafeBufferPointer { Self.writeKey(of: $0, to: &key) } }
    }
  }

  /// A number becomes `0`, its count of digits, and the digits without leading zeros. Slashes and
  /// dots rank first, so that a folder stays together and `a.jpg` comes before `a copy.jpg`.
  private static func writeKey(of name: UnsafeBufferPointer<UInt8>, to key: inout [UInt8]) {
    var index = 0
    while index < name.count {
      let byte: UInt8 = name[index]
      guard byte.isASCIIDigit else {
        key.append(
          byte == FilePath.separator ? 0 : byte == UInt8(ascii: ".") ? 1 : byte.asciiLowercased)
        index += 1
        continue
      }
      while index < name.count, name[index] == UInt8(ascii: "0") { index += 1 }
      let start: Int = index
      while index < name.count, name[index].isASCIIDigit { index += 1 }
      key.append(UInt8(ascii: "0"))
      key.append(UInt8(clamping: index - start))
      for digit in start..<index { key.append(name[digit]) }
    }
  }

  /// One more than the key's byte, or 0 past its end.
  private func bucket(of name: Int, at depth: Int) -> Int {
    let place: Int = keys.starts[name] + depth
    return place < keys.starts[name + 1] ? Int(keys.bytes[place]) + 1 : 0
  }

  /// Orders a group by one byte of its keys, and returns the parts that are still unsorted.
  private mutating func split(_ range: Range<Int>, at depth: Int) -> [Range<Int>] {
    var counts = [Int](repeating: 0, count: 257)
    for place in range { counts[bucket(of: order[place], at: depth)] += 1 }
    if counts.dropFirst().contains(range.count) { return [range] }
    var parts: [Range<Int>] = []
    let endedCount: Int = counts[0]
    var next: Int = range.lowerBound
    for value in counts.indices {
      let count: Int = counts[value]
      if value > 0, count > 1 { parts.append(next..<next + count) }
      counts[value] = next
      next += count
    }
    for place in range {
      let value: Int = bucket(of: order[place], at: depth)
      scratch[counts[value]] = order[place]
      counts[value] += 1
    }
    for place in range { order[place] = scratch[place] }
    if endedCount > 1 {
      let names: NameList = names
      order[range.prefix(endedCount)].sort { names[$0].lexicographicallyPrecedes(names[$1]) }
    }
    return parts
  }

  private mutating func sortByComparing(_ range: Range<Int>, from depth: Int) {
    for end in range.dropFirst() {
      var place: Int = end
      while place > range.lowerBound, precedes(order[place], order[place - 1], from: depth) {
        order.swapAt(place, place - 1)
        place -= 1
      }
    }
  }

  /// Names with equal keys go by their bytes, so the order never depends on the file system's.
  private func precedes(_ first: Int, _ second: Int, from start: Int) -> Bool {
    var depth: Int = start
    while true {
      let left: Int = bucket(of: first, at: depth)
      let right: Int = bucket(of: second, at: depth)
      if left != right { return left < right }
      if left == 0 { return names[first].lexicographicallyPrecedes(names[second]) }
      depth += 1
    }
  }
}
