import CDecoding
import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Media
@testable import Posix
@testable import Web

/// A server, an empty folder, and download options whose cache is in that folder.
final class FeedFixture {
  struct NeverHappened: Error {}

  let server: LoopbackServer
  let folder: URL
  var options = DownloadOptions()

  init() throws {
    server = try LoopbackServer()
    folder = FileManager.default.temporaryDirectory.appendingPathComponent("feed-\(UUID())")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    options.cacheFolder = path("cache")
    options.trustedCertificates = nil
    options.stallSeconds = 60
    options.stallSecondsWithSavedCopy = 60
  }

  deinit {
    server.stop()
    try? FileManager.default.removeItem(at: folder)
  }

  var cachedFiles: [URL] {
    let cache = folder.appendingPathComponent("cache")
    return
      (try? FileManager.default.contentsOfDirectory(at: cache, includingPropertiesForKeys: nil))?
      .filter { !$0.lastPathComponent.hasPrefix("format-") } ?? []
  }

  func path(_ name: String) -> FilePath { FilePath(folder.appendingPathComponent(name).path) }

  @discardableResult func write(_ text: String, to name: String) throws -> FilePath {
    try Data(text.utf8).write(to: folder.appendingPathComponent(name))
    return path(name)
  }

  /// Downloads as a new run of the program would, unless it is given a downloader.
  func fetch(_ address: String, through existing: Downloader? = nil, isRetry: Bool = false)
    -> Result<String, DownloadError>
  {
    let downloader = existing ?? Downloader(options: options)
    defer { withExtendedLifetime(downloader) {} }
    let download = Download(address, purpose: .picture, isRetry: isRetry) {}
    downloader.want([download], for: ObjectIdentifier(self))
    return download.wait().map { file in
      String(
        decoding: FileManager.default.contents(atPath: file.path.text) ?? .init(), as: UTF8.self)
    }
  }

  func fetch(target: String, through downloader: Downloader? = nil) -> Result<String, DownloadError>
  {
    fetch(server.address(target), through: downloader)
  }

  func source(for address: FeedAddress) -> FeedSource {
    FeedSource(address, downloader: Downloader(options: options))
  }

  func pool(writesToDisk: Bool = true) -> DecodePool {
    var decoding = DecodeOptions()
    decoding.workerCount = 1
    decoding.cacheFolder = nil
    decoding.writesToDisk = writesToDisk
    decoding.downloads = options
    return DecodePool(options: decoding) {}
  }

  /// Polls until there is a value. The deadline only turns a hang into a failure.
  static func eventually<Value>(_ attempt: () -> Value?) throws -> Value {
    let deadline = Date(timeIntervalSinceNow: 60)
    while Date() < deadline {
      if let value = attempt() { return value }
      Thread.sleep(forTimeInterval: 0.002)
    }
    throw NeverHappened()
  }

  static func wait(until condition: () -> Bool) throws {
    _ = try eventually { condition() ? true : nil }
  }

  static func jpeg(width: Int, height: Int) -> [UInt8] {
    let pixels = [UInt32](repeating: 0xFF20_80C0, count: width * height)
    let capacity = pixels.count * 4 + 4096
    return [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      count = fv_jpeg_encode(
        pixels, Int32(width), Int32(height), false, 90, buffer.baseAddress, capacity)
    }
  }
}

/// Damages a sample in the same ways on every run.
struct FeedMutator {
  private static let syntax = Array("{}[]\",:\\/.%?#@ \r\n\0-09=".utf8)

  var seed: UInt64

  mutating func mutate(_ sample: [UInt8]) -> [UInt8] {
    var bytes = sample
    for _ in 0...number(below: 4) where !bytes.isEmpty {
      let index = number(below: bytes.count)
      let span = index..<min(index + 1 + number(below: 8), bytes.count)
      switch number(below: 5) {
      case 0: bytes[index] = UInt8(number(below: 256))
      case 1: bytes.removeSubrange(span)
      case 2: bytes.insert(contentsOf: bytes[span], at: number(below: bytes.count))
      default: bytes.insert(Self.syntax[number(below: Self.syntax.count)], at: index)
      }
    }
    return bytes
  }

  private mutating func number(below limit: Int) -> Int {
    seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(seed >> 33) % limit
  }
}
