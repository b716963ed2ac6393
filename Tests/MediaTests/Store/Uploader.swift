import Imaging
import Media

/// Takes any bitmap whole, while there is a budget.
final class Uploader: BitmapUploader {
  let largestTextureSide = 4096

  func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool { budget > 0 }
}
