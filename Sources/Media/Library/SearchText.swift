/// Text without case or accents, so that `cafe` finds `Café` however its `é` is encoded.
struct SearchText: Equatable, Sendable {
  /// The accents of Latin, Greek and Cyrillic. Other scripts' marks tell words apart.
  private static let accents: ClosedRange<UInt32> = 0x300...0x36F
  /// Letters that neither case nor accents lead to the way people type them.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe",
  ]

  private let bytes: [UInt8]

  private init(bytes: [UInt8]) { self.bytes = bytes }

  init(_ text: String) {
    guard text.utf8.contains(where: { $0 >= 0x80 }) else {
      bytes = text.utf8.map(\.asciiLowercased)
      return
    }
    var folded: [UInt8] = []
    // Going through upper case joins ß with ss, and the two Greek sigmas.
    for character in text.lowercased().uppercased().lowercased() {
      let plain: Character = Self.plainForms[character] ?? character
      for scalar in plain.unicodeScalars where !Self.accents.contains(scalar.value) {
        folded += (Self.plainLetters[scalar] ?? String(scalar)).utf8
      }
    }
    bytes = folded
  }

  /// Maps accented letters to bare ones, and kana and Hangul to their composed forms. Characters
  /// compare by canonical equivalence, so either encoding of a key finds it.
  private static let plainForms: [Character: Character] = {
    let scalars: (ClosedRange<UInt32>) -> [String] = {
      $0.compactMap(Unicode.Scalar.init).map(String.init)
    }
    var forms: [Character: Character] = [:]
    for text: String in [0x3041...0x30FA, 0xAC00...0xD7A3].flatMap(scalars) {
      forms[Character(text)] = Character(text)
    }
    let marks: [String] = [0x300...0x30C, 0x31B...0x31B, 0x323...0x328].flatMap(scalars)
    // Vietnamese puts a tone on top of these.
    let firstMarks: [String] = ["", "\u{302}", "\u{306}", "\u{31B}"]
    for letter: String in [0x61...0x7A, 0x3B1...0x3C9, 0x430...0x44F].flatMap(scalars) {
      for first in letter.utf8.count == 1 && "aeou".contains(letter) ? firstMarks : [""] {
        for mark in marks { forms[Character(letter + first + mark)] = Character(letter) }
      }
    }
    return forms
  }()

  var words: [SearchText] {
    bytes.split(separator: UInt8(ascii: " ")).map { SearchText(bytes: Array($0)) }
  }

  func contains(_ word: SearchText) -> Bool {
    guard let first = word.bytes.first else { return true }
    return bytes.indices.contains { bytes[$0] == first && bytes[$0...].starts(with: word.bytes) }
  }
}
