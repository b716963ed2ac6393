/// Chooses the face that draws each character.
final class FontCatalog {
  private static let mainFamilies: [String] = ["Inter", "sans-serif"]
  /// Noto's UI cut of Arabic is made to fit a tight line. The rest is the user's preference.
  private static let fallbackFamilies: [String] = ["Noto Sans Arabic UI", "sans-serif"]

  private let configuration: FontConfiguration
  private var mainFaces: [FontWeight: FontFace?] = [:]
  private var fallbackFaces: [FontWeight: [FontFace]] = [:]
  private lazy var emojiFace: FontFace? =
    configuration.bestFace(families: ["emoji"], weight: .regular)

  init(configuration: FontConfiguration) { self.configuration = configuration }

  /// Nil when the system has no fonts.
  func mainFace(weight: FontWeight) -> FontFace? {
    if let known = mainFaces[weight] { return known }
    let face: FontFace? = configuration.bestFace(families: Self.mainFamilies, weight: weight)
    mainFaces[weight] = .some(face)
    return face
  }

  /// The face for a character that follows one drawn in `previous`. Nil when no face has it.
  func face(for character: Character, weight: FontWeight, previous: FontFace) -> FontFace? {
    let visible: [Unicode.Scalar] = character.unicodeScalars.filter {
      !$0.properties.isDefaultIgnorableCodePoint
    }
    guard let base = visible.first else { return previous }
    if Self.isEmoji(character), let emojiFace, emojiFace.has(base) { return emojiFace }
    if let main = mainFace(weight: weight), visible.allSatisfy(main.has) { return main }
    // Letters join, and look alike, only within one face.
    if !previous.isColor, visible.allSatisfy(previous.has) { return previous }
    let candidates: [FontFace] = fallbacks(weight: weight)
    return candidates.first { visible.allSatisfy($0.has) } ?? candidates.first { $0.has(base) }
  }

  /// Ranking every font takes milliseconds, so it waits until some text needs it.
  private func fallbacks(weight: FontWeight) -> [FontFace] {
    if let known = fallbackFaces[weight] { return known }
    let faces: [FontFace] = configuration.rankedFaces(
      families: Self.fallbackFamilies, weight: weight)
    fallbackFaces[weight] = faces
    return faces
  }

  private static func isEmoji(_ character: Character) -> Bool {
    let scalars: Character.UnicodeScalarView = character.unicodeScalars
    let textSelector: Unicode.Scalar = "\u{FE0E}"
    let emojiSelector: Unicode.Scalar = "\u{FE0F}"
    guard let base = scalars.first, base.properties.isEmoji,
      !scalars.contains(textSelector)
    else { return false }
    return base.properties.isEmojiPresentation
      || scalars.contains { $0 == emojiSelector || $0.properties.isEmojiModifier }
  }
}
