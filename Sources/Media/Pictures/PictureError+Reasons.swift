import Glibc

extension PictureError {
  package static let empty: PictureError = PictureError("Empty file")
  package static let incomplete: PictureError = PictureError("Incomplete file")
  package static let damaged: PictureError = PictureError("Damaged file")
  package static let notAPicture: PictureError = PictureError("Not a picture")
  package static let notAFile: PictureError = PictureError("Not a regular file")
  package static let missing: PictureError = PictureError("File not found")
  package static let unsupported: PictureError = PictureError("Unsupported kind of picture")
  package static let tooManyPixels: PictureError = PictureError("Too many pixels")
  package static let fileTooLarge: PictureError = PictureError("File too large")
  package static let outOfMemory: PictureError = PictureError("Out of memory")
  package static let timedOut: PictureError = PictureError("Took too long to open")
  package static let helperCrashed: PictureError = PictureError("The decoder crashed")
  package static let helperMissing: PictureError = PictureError("fluidview-decoder is missing")
  package static let noSuchPart: PictureError = PictureError("No such part of the picture")
  /// Work that nobody wants any more. It never reaches the mailbox.
  static let abandoned: PictureError = PictureError("Abandoned")

  init(errno code: Int32) {
    self = code == ENOENT || code == ENOTDIR ? .missing : Self(String(cString: strerror(code)))
  }
}
