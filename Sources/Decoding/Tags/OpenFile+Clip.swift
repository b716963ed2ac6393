import Imaging
import Posix

extension OpenFile {
  /// Where the clip of a motion photo lies.
  package var embeddedClip: Range<Int>? {
    EmbeddedTags(self).clip { XMP(records: XMPReader.records(in: $0)) }
  }
}
