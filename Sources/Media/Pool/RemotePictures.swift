import Imaging
import Model
import Posix
import Web

/// Turns a decode pool's list into downloads, and tells the pool where they have landed.
final class RemotePictures: Sendable {
  private struct State {
    /// The remote requests that haven't been answered, most urgent first.
    var pending: [(request: DecodeRequest, address: String)] = []
    var downloads: [String: Download] = [:]
    /// Requests that failed. To ask for one again is to retry it.
    var failed: Set<DecodeRequest> = []
    var didFinish: @Sendable () -> Void = {}
  }

  /// How far down the list downloads run ahead of decoding, which bounds the files held open.
  private static let lookahead: Int = 64
  /// Forgetting a failure only lets its retry use the cache.
  private static let failedLimit: Int = 4096

  private let downloader: Downloader
  private let state: Monitor<State> = Monitor(State())

  init(downloader: Downloader) { self.downloader = downloader }

  /// `action` is called on the downloader's thread, whenever `locate` has a new answer.
  func whenDownloadFinishes(_ action: @escaping @Sendable () -> Void) {
    state.withLock { $0.didFinish = action }
  }

  func want(_ requests: [DecodeRequest]) {
    update { state in
      state.pending = requests.compactMap {
        if case .remote(let address) = $0.source { ($0, address) } else { nil }
      }
    }
  }

  /// True when that moved the downloads along the list, so that `locate` may have new answers.
  func didTake(_ decoded: Decoded) -> Bool {
    guard case .remote = decoded.request.source else { return false }
    update { state in
      state.pending.removeAll { $0.request == decoded.request }
      guard case .failure(let error) = decoded.result, error.retryDelay == nil else { return }
      if state.failed.count >= Self.failedLimit { state.failed.removeAll() }
      state.failed.insert(decoded.request)
    }
    return true
  }

  /// For files that have changed: the requests that are still open get new downloads.
  func forget(_ sources: Set<Location>) {
    update { state in
      for case .remote(let address) in sources { state.downloads[address] = nil }
    }
  }

  /// Nil while the picture is on its way.
  func locate(_ address: String) -> Result<MediaFile, PictureError>? {
    state.withLock { $0.downloads[address] }?.result?.map {
      MediaFile($0, from: address, downloader: downloader)
    }
    .mapError {
      guard case .putOff(let reason, let seconds) = $0 else { return PictureError($0.reason) }
      return PictureError(reason, retryDelay: seconds)
    }
  }

  /// A video is read by ranges, since its poster needs little of it and it may be of any size.
  private static func part(of address: String) -> Download.Part {
    let ending: Substring? = Location.remote(address).name.lowercased().split(separator: ".").last
    let isVideo: Bool = PictureFormat.videoExtensions.split(separator: " ").contains {
      $0 == ending
    }
    return isVideo ? .firstPiece : .whole
  }

  /// Keeps the downloads that are still needed, starts the new ones and drops the rest.
  private func update(_ change: (inout State) -> Void) {
    state.withLock { state in
      change(&state)
      guard !state.pending.isEmpty || !state.downloads.isEmpty else { return }
      var kept: [String: Download] = [:]
      var list: [Download] = []
      for (request, address) in state.pending
      where kept.count < Self.lookahead {
        let isRetry: Bool = state.failed.remove(request) != nil
        guard kept[address] == nil else { continue }
        let known: Download? = state.downloads[address].flatMap {
          isRetry && $0.result != nil ? nil : $0
        }
        let download: Download =
          known
          ?? Download(
            address, purpose: .picture, part: Self.part(of: address), isRetry: isRetry,
            didFinish: state.didFinish)
        kept[address] = download
        list.append(download)
      }
      state.downloads = kept
      downloader.want(list, for: ObjectIdentifier(self))
    }
  }
}
