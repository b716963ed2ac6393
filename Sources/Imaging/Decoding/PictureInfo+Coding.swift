import Posix

extension PictureInfo {
  /// Reads what the picture says of itself. What the file system says is not recorded.
  package init(from reader: inout ByteReader) throws(ByteReader.Malformed) {
    size = PixelSize(
      width: try reader.number(in: 1...Limits.side), height: try reader.number(in: 1...Limits.side))
    isScalable = try reader.number() != 0
    let plays: Int = try reader.number(in: 0...Int(UInt32.max))
    playCount = plays == 0 ? nil : plays
    let length: Int = try reader.number(in: 0...Limits.clipMicroseconds)
    duration = length == 0 ? nil : length
    (hasSound, holdsClip) = (try reader.flag(), try reader.flag())
    for _ in 0..<(try reader.number(in: 0 ... .max)) {
      frameDelays.append(Double(try reader.number(in: 1...Limits.frameSeconds * 1000)) / 1000)
    }
  }

  package func write(to writer: inout ByteWriter) {
    writer.put(size.width, size.height, isScalable ? 1 : 0, playCount ?? 0)
    writer.put(duration ?? 0, hasSound ? 1 : 0, holdsClip ? 1 : 0, frameDelays.count)
    for seconds in frameDelays { writer.put(Int((seconds * 1000).rounded())) }
  }
}
