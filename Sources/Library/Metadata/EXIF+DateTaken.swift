import Imaging
import Model

extension EXIF {
  /// The plain date field is left alone: it tells when a program last saved the file.
  var dateTaken: LocalTime? {
    text(.dateTaken).flatMap {
      LocalTime(text: $0.utf8, fraction: Array((text(.fractionTaken) ?? "").utf8))
    }
      ?? text(.dateDigitized).flatMap { LocalTime(text: $0.utf8) }
  }
}
