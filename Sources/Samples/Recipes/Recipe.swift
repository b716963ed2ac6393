import Model

/// A dish, with its picture and the text of its page.
struct Recipe: Sendable {
  let title: String
  /// The time from start to table, and how many it feeds.
  let subtitle: String
  let draw: @Sendable (Stage) -> Void
  let introduction: String
  let ingredients: [String]
  /// One step a line.
  let method: String

  var artwork: Artwork { Artwork(title, .wide, draw: draw) }

  var asset: Asset {
    let list: String = ingredients.map { "• \($0)" }.joined(separator: "\n")
    let steps: String = zip(1..., method.split(separator: "\n")).map { "\($0). \($1)" }.joined(
      separator: "\n\n")
    return Asset(
      .builtIn(artwork.name), title: title, subtitle: subtitle,
      text: "\(introduction)\n\nIngredients\n\(list)\n\nMethod\n\(steps)")
  }
}
