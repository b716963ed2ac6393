/// Where `Sound` goes. Any thread may call it.
package protocol SoundDevice: AnyObject, Sendable {
  /// May block. False when there is no device. Each that succeeds is followed by a `close`.
  func open() -> Bool
  func close()
  /// Plays these after what it has already.
  func add(_ bytes: ArraySlice<UInt8>)
  func clear()
  /// Samples that it has yet to take.
  var waitingCount: Int { get }
  /// Samples from its taking one until that is heard, on average.
  var latency: Int { get }
}
