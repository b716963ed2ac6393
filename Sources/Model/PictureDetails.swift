/// What the info panel says about a picture, ready to show. Nil stands for what isn't known.
package struct PictureDetails: Equatable, Sendable {
  package enum DateKind: Sendable {
    case taken, modified
    /// A feed says so, and needn't say what happened then.
    case given
  }

  package let location: Location
  package let name: String
  /// The folder's path, or the web address.
  package var folder: String?
  /// "4.2 MB".
  package var fileSize: String?
  /// "First of 3". Nil for a file of one page.
  package var pages: String?
  /// "20 November 2025, 14:05".
  package var date: String?
  package var dateKind: DateKind = .modified
  /// What `date` says, unless that is a feed's own wording.
  package var time: LocalTime?
  package var camera: String?
  package var lens: String?
  /// "1/250 s · f/2.8 · ISO 100 · 35 mm".
  package var exposure: String?
  package var title: String?
  package var caption: String?
  package var keywords: [String] = []
  /// "48.85837° N, 2.29448° E".
  package var position: String?
  /// The names of the shot's other files.
  package var companions: [String] = []

  package init(of location: Location, name: String) {
    self.location = location
    self.name = name
  }
}
