import Glibc
import Posix

/// Why a picture can't be shown.
package struct PictureError: Error, Equatable, Sendable {
  /// A few words that fit a cell, such as "Empty file".
  package var reason: String

  /// Seconds after which it is tried again unasked, where the fault is only that its server is busy.
  package var retryDelay: Double?

  package init(_ reason: String, retryDelay: Double? = nil) {
    (self.reason, self.retryDelay) = (reason, retryDelay)
  }
}

extension PictureError {
  package static let empty: PictureError = PictureError("Empty file")
  package static let incomplete: PictureError = PictureError("Incomplete file")
  package static let damaged: PictureError = PictureError("Damaged file")
  package static let notAPicture: PictureError = PictureError("Not a picture")
  package static let notAVideo: PictureError = PictureError("Not a video")
  package static let notAFile: PictureError = PictureError("Not a regular file")
  package static let missing: PictureError = PictureError("File not found")
  package static let unsupported: PictureError = PictureError("Unsupported kind of picture")
  package static let unsupportedVideo: PictureError = PictureError("Unsupported kind of video")
  package static let onlySound: PictureError = PictureError("Has no picture")
  package static let unknownCamera: PictureError = PictureError("Unknown camera, and no preview")
  package static let tooManyPixels: PictureError = PictureError("Too many pixels")
  package static let fileTooLarge: PictureError = PictureError("File too large")
  package static let outOfMemory: PictureError = PictureError("Out of memory")
  package static let timedOut: PictureError = PictureError("Took too long to open")
  package static let helperCrashed: PictureError = PictureError("The decoder crashed")
  package static let tooMuchMemory: PictureError = PictureError(
    "Needs over \(Limits.helperMegabytes) MB of memory")
  package static let noSuchPart: PictureError = PictureError("No such part of the picture")
  /// Work that nobody wants any more. It never reaches the mailbox.
  package static let abandoned: PictureError = PictureError("Abandoned")

  /// All that a helper may say, so that no text of its own reaches the screen.
  static let ofDecoders: [PictureError] = [
    damaged, incomplete, unsupported, tooManyPixels, fileTooLarge, outOfMemory, noSuchPart,
    unsupportedVideo, onlySound, unknownCamera,
  ]

  /// False when no helper could be had, so that another try may do better.
  package var isFaultOfFile: Bool {
    Self.ofDecoders.contains(self) || [.helperCrashed, .tooMuchMemory, .timedOut].contains(self)
  }

  package init(_ error: SupplyError) {
    self = if case .failed(let reason) = error { Self(reason) } else { .abandoned }
  }

  package init(errno code: Int32) {
    self = code == ENOENT || code == ENOTDIR ? .missing : Self(String(cString: strerror(code)))
  }
}

extension OpenFile {
  /// Opens a picture, or throws what its cell should say.
  package convenience init(_ path: FilePath, supplier: (any FileSupplier)? = nil)
    throws(PictureError)
  {
    do {
      try self.init(opening: path, supplier: supplier)
    } catch {
      switch error {
      case .system(let code): throw PictureError(errno: code)
      case .notRegular: throw .notAFile
      }
    }
  }
}
