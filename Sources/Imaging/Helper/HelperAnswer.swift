/// What a helper made of a request.
package struct HelperAnswer: Sendable {
  package var info: PictureInfo?
  package var bitmap: Bitmap?
  package var records: [[UInt8]]

  package init(info: PictureInfo? = nil, bitmap: Bitmap? = nil, records: [[UInt8]] = []) {
    self.info = info
    self.bitmap = bitmap
    self.records = records
  }
}
