import Layout
import Model
import Posix

/// The collections that need no files.
package enum Demo: String, CaseIterable, Source {
  case photos, symbols, recipes, cards

  package var name: String { contents.title }
  package var capabilities: Capabilities { .ownOrder }

  package var style: PictureStyle {
    var style = PictureStyle()
    style.isBare = self != .photos
    guard self == .symbols else { return style }
    (style.noun, style.hasBacking) = ("symbol", false)
    (style.cellSize, style.openSize) = (Size(width: 80, height: 80), Size(width: 200, height: 200))
    return style
  }

  package func list(until cancellation: Cancellation) -> Contents { contents }

  var contents: Contents {
    switch self {
    case .photos: Contents(title: "Samples", assets: Artwork.photos.map(\.asset))
    case .symbols: Contents(title: "Symbols", assets: Artwork.symbols.map(\.asset))
    case .recipes: Contents(title: "Recipes", assets: Recipe.all.map(\.asset))
    case .cards: Contents(title: "Postcards", assets: Demo.postcards)
    }
  }

  private static let postcards: [Asset] = [
    postcard("Ridges at Dawn", "From the summit hut", "2024-10-19"),
    postcard("Red Dunes", "Before the heat", "2024-09-28"),
    postcard("Northern Lights", "Worth the cold", "2024-09-14"),
    postcard("Giraffes at Sundown", "The evening walk", "2024-08-22"),
    postcard("Headland", "End of the coast path", "2024-08-03"),
    postcard("Lavender Rows", "Loud with bees", "2024-07-12"),
    postcard("Glacier Lake", "Not a breath of wind", "2024-06-29"),
    postcard("Koi Pond", "In the temple garden", "2024-06-08"),
    postcard("Poppies", "Beside the railway", "2024-05-25"),
    postcard("Island Morning", "First on the beach", "2024-05-04"),
    postcard("Blossom Season", "One perfect week", "2024-04-06"),
    postcard("Low Tide", "From the cliff top", "2024-03-16"),
    postcard("Star Trails", "A long exposure", "2024-02-10"),
    postcard("Winter Flight", "Over the foothills", "2024-01-20"),
    postcard("Harbour Lights", "From the last ferry", "2023-12-30"),
    postcard("Sailing Home", "A fair wind at last", "2023-11-11"),
  ]

  /// `title` is that of a sample photo.
  private static func postcard(_ title: String, _ subtitle: String, _ date: String) -> Asset {
    Asset(.builtIn(Artwork.name(for: title)), title: title, subtitle: subtitle, date: date)
  }
}
