/// The properties of an XMP packet that tell a picture's date, words, rating and turn.
package struct XMP {
  /// Each is its namespace followed by its name.
  package enum Property: String {
    case taken = "http://ns.adobe.com/exif/1.0/DateTimeOriginal"
    case dateCreated = "http://ns.adobe.com/photoshop/1.0/DateCreated"
    case createDate = "http://ns.adobe.com/xap/1.0/CreateDate"
    case digitized = "http://ns.adobe.com/exif/1.0/DateTimeDigitized"
    case keywords = "http://purl.org/dc/elements/1.1/subject"
    case lightroomKeywords = "http://ns.adobe.com/lightroom/1.0/hierarchicalSubject"
    case digiKamKeywords = "http://www.digikam.org/ns/1.0/TagsList"
    case title = "http://purl.org/dc/elements/1.1/title"
    case headline = "http://ns.adobe.com/photoshop/1.0/Headline"
    case caption = "http://purl.org/dc/elements/1.1/description"
    case rating = "http://ns.adobe.com/xap/1.0/Rating"
    case orientation = "http://ns.adobe.com/tiff/1.0/Orientation"
    /// The same, on top of the turn that a container gives.
    case ownOrientation = "urn:fluidview:xmp/1.0/Orientation"
    /// The extension of the file that Adobe's programs made a sidecar for.
    case subjectExtension = "http://ns.adobe.com/photoshop/1.0/SidecarForExtension"
    case make = "http://ns.adobe.com/tiff/1.0/Make"
    case model = "http://ns.adobe.com/tiff/1.0/Model"
    case lens = "http://ns.adobe.com/exif/1.0/aux/Lens"
    case lensModel = "http://cipa.jp/exif/1.0/LensModel"
    case isMotionPhoto = "http://ns.google.com/photos/1.0/camera/MotionPhoto"
    case clipOffset = "http://ns.google.com/photos/1.0/camera/MicroVideoOffset"
    /// Of each item in a motion photo's directory.
    case itemLength = "http://ns.google.com/photos/1.0/container/item/Length"
  }

  package static let ownNamespace: String = "urn:fluidview:xmp/1.0/"

  private var values: [Property: [String]] = [:]

  /// From a helper: each property's name, followed by one of its values.
  package init(records: [[UInt8]]) {
    for index in stride(from: 1, to: records.count, by: 2) {
      guard let property = Property(rawValue: String(decoding: records[index - 1], as: UTF8.self))
      else { continue }
      values[property, default: []].append(String(decoding: records[index], as: UTF8.self))
    }
  }

  package func texts(_ properties: [Property]) -> [String] {
    properties.flatMap { values[$0] ?? [] }
  }

  /// Some programs write whole numbers with a fraction.
  package func number(_ property: Property) -> Int? {
    values[property]?.first.flatMap { Double($0.filter { !$0.isWhitespace }) }
      .flatMap { Int(exactly: $0.rounded()) }
  }
}
