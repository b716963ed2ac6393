/// The collections that need no files.
package enum Demo: String, CaseIterable, Sendable {
  case photos, symbols, recipes, cards

  package var album: Album { Album(title: "Samples", items: Artwork.photos.map(\.item)) }
}
