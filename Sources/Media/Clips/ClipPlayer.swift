import Helpers
import Imaging
import Model
import Posix
import Web

/// Plays what the gallery's `Cue` asks for, and hands the frames to the store. Only `paySound` waits
/// for anything.
package final class ClipPlayer {
  /// Seconds between reports while no frame is due, so that the time shown moves on.
  private static let longestQuiet: Double = 0.1

  package private(set) var statistics: ClipStatistics = ClipStatistics()
  private let options: ClipOptions
  private let pictures: PictureStore
  private let wake: @Sendable () -> Void
  private let remote: RemotePictures
  private let simulatedSound: SimulatedSound?
  private var cue: Cue?
  private var source: Location?
  /// Nil until a remote clip has been fetched.
  private var clip: OpenClip?
  private var downloadFailure: PictureError?

  /// `wake` is called from another thread when there is something to `receive`.
  package init(
    options: ClipOptions, pictures: PictureStore, downloader: Downloader,
    wake: @escaping @Sendable () -> Void
  ) {
    (self.options, self.pictures, self.wake) = (options, pictures, wake)
    remote = RemotePictures(downloader: downloader)
    remote.whenDownloadFinishes(wake)
    simulatedSound = options.device.flatMap {
      options.isSimulated ? SimulatedSound(device: $0, helpers: .shared) : nil
    }
  }

  package var isPlaying: Bool { cue?.isPlaying == true }
  /// Whether the open clip has yet to give the frame that is due.
  package var isAwaited: Bool { clip?.isAwaited == true }
  /// Whether the clip can't be opened until a download ends.
  package var isFetching: Bool { cue != nil && clip == nil && downloadFailure == nil }
  /// Goes up for as long as the work for that frame gets further.
  package var answerCount: Int { clip?.answerCount ?? 0 }

  package var progress: ClipProgress? {
    clip?.progress
      ?? cue.map {
        ClipProgress(
          id: $0.id, jumpCount: $0.jumpCount, position: $0.position, duration: nil,
          failure: downloadFailure?.reason)
      }
  }

  /// Seconds until it must be advanced.
  package var deadline: Double? {
    guard let clip, isPlaying else { return nil }
    return [clip.remaining, clip.deadline, options.isSimulated ? nil : Self.longestQuiet].compactMap
    { $0 }.min()
  }

  package func follow(_ new: Cue?) {
    let wanted: Location? = new.flatMap { pictures[$0.id]?.asset.clip }
    if let old = cue, old.isShown, new?.isShown != true || new?.id != old.id {
      pictures.hideClip(of: old.id)
    }
    // Asked to play again, one that has failed gets another try.
    let isRetry: Bool = new?.isPlaying == true && !isPlaying && progress?.failure != nil
    if new?.id != cue?.id || wanted != source || isRetry {
      (source, clip, downloadFailure) = (wanted, nil, nil)
      remote.want(wanted.map { [DecodeRequest(source: $0, rendition: .preview)] } ?? [])
    }
    let isChanged: Bool = exchange(&cue, with: new) != new
    guard let clip else { return openIfFetched() }
    if isChanged, let new { clip.follow(new) }
  }

  /// For files that have changed: one that is playing is opened again, at the same time.
  package func reload(_ ids: Set<AssetID>) {
    guard let cue, let source, ids.contains(cue.id) else { return }
    (clip, downloadFailure) = (nil, nil)
    remote.forget([source])
  }

  package func advance(by seconds: Double) {
    guard let clip else { return }
    let before: Double = clip.position
    clip.advance(by: seconds)
    if clip.position > before, clip.hasSound, !clip.cue.isMuted {
      simulatedSound?.owe(clip.file, from: before, to: clip.position)
    }
  }

  /// Returns whether there is a new frame to draw.
  package func receive() -> Bool {
    if clip == nil { openIfFetched() }
    guard let clip, let frame = clip.takeFrame(counting: &statistics) else { return false }
    pictures.show(frame, ofClip: clip.cue.id)
    return true
  }

  /// On simulated time, plays the sound that has passed if there are at least so many seconds of it,
  /// and returns when no more than that is left.
  package func paySound(beyond seconds: Double) {
    if let simulatedSound, simulatedSound.debt >= seconds { simulatedSound.pay(leaving: seconds) }
  }

  private func openIfFetched() {
    guard let cue, let source else { return }
    var file: MediaFile? = source.path.map(MediaFile.init)
    if case .remote(let address) = source {
      do { file = try remote.locate(address)?.get() } catch { downloadFailure = error }
    }
    clip = file.map {
      OpenClip($0, cue: cue, expected: pictures[cue.id]?.info, options: options, wake: wake)
    }
  }
}
