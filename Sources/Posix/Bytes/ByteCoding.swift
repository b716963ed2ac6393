/// Writes binary records: 64-bit little-endian numbers,
/// and runs of bytes that start with their length.
package struct ByteWriter {
  package private(set) var bytes: [UInt8] = []

  package init() {}

  package mutating func put(_ numbers: Int...) {
    for number in numbers {
      withUnsafeBytes(of: Int64(number).littleEndian) { bytes.append(contentsOf: $0) }
    }
  }

  package mutating func put(run: [UInt8]) {
    put(run.count)
    bytes += run
  }
}

/// Reads what `ByteWriter` wrote, trusting none of it.
package struct ByteReader {
  package struct Malformed: Error {}

  private var rest: ArraySlice<UInt8>

  package init(_ bytes: [UInt8]) { rest = bytes[...] }

  package mutating func number(in range: ClosedRange<Int> = .min ... .max) throws(Malformed) -> Int
  {
    guard rest.count >= 8 else { throw Malformed() }
    let number: Int = rest.withUnsafeBytes {
      Int(Int64(littleEndian: $0.loadUnaligned(as: Int64.self)))
    }
    rest = rest.dropFirst(8)
    guard range.contains(number) else { throw Malformed() }
    return number
  }

  package mutating func run() throws(Malformed) -> [UInt8] {
    let count: Int = try number(in: 0...max(0, rest.count - 8))
    defer { rest = rest.dropFirst(count) }
    return Array(rest.prefix(count))
  }
}
