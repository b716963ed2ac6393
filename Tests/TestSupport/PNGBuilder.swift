/// Writes PNGs by hand, with their pixels stored and not compressed.
package enum PNGBuilder {
  package static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]

  package static func big(_ numbers: Int..., length: Int = 4) -> [UInt8] {
    numbers.flatMap { number in (0..<length).reversed().map { UInt8(number >> (8 * $0) & 0xFF) } }
  }

  package static func chunk(_ type: String, _ body: [UInt8] = []) -> [UInt8] {
    var sum: UInt32 = .max
    for byte in type.utf8 + body {
      sum ^= UInt32(byte)
      for _ in 0..<8 { sum = sum >> 1 ^ (sum & 1) * 0xEDB8_8320 }
    }
    return big(body.count) + type.utf8 + body + big(Int(~sum))
  }

  /// For RGBA.
  package static func header(width: Int, height: Int, depth: UInt8 = 8) -> [UInt8] {
    signature + chunk("IHDR", big(width, height) + [depth, 6, 0, 0, 0])
  }

  /// Of under 64 kB in all.
  package static func data(rows: [[UInt8]]) -> [UInt8] {
    let plain: [UInt8] = rows.flatMap { [0] + $0 }
    var (low, high) = (1, 0)
    for byte in plain {
      low = (low + Int(byte)) % 65521
      high = (high + low) % 65521
    }
    let lengths: [UInt8] = big(~plain.count, plain.count, length: 2).reversed()
    return [0x78, 1, 1] + lengths + plain + big(high << 16 | low)
  }
}
