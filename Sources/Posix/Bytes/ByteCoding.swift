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

  package mutating func put(runs: [[UInt8]]) {
    put(runs.count)
    for run in runs { put(run: run) }
  }
}

/// Reads what `ByteWriter` wrote, trusting none of it.
package struct ByteReader {
  package struct Malformed: Error {
    package init() {}
  }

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

  package mutating func runs() throws(Malformed) -> [[UInt8]] {
    var runs: [[UInt8]] = []
    for _ in 0..<(try number(in: 0...rest.count)) { runs.append(try run()) }
    return runs
  }

  package mutating func flag() throws(Malformed) -> Bool { try number(in: 0...1) == 1 }

  /// One of a list, by its index.
  package mutating func choice<Value>(of all: [Value]) throws(Malformed) -> Value {
    all[try number(in: 0...all.count - 1)]
  }
}
