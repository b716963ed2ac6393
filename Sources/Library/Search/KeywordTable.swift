/// Gives each keyword a place, which its spellings share.
struct KeywordTable: Sendable {
  /// By place. Of several spellings, one with capitals, in whichever order they came.
  private(set) var spellings: [String] = []
  private var places: [SearchText: Int32] = [:]
  /// Spares folding each of the few spellings again for every shot.
  private var spellingPlaces: [String: Int32] = [:]

  func place(of keyword: SearchText) -> Int32? { places[keyword] }

  func spelling(of keyword: SearchText) -> String? { places[keyword].map { spellings[Int($0)] } }

  /// Returns its place.
  mutating func add(_ spelling: String) -> Int32 {
    if let known = spellingPlaces[spelling] { return known }
    let keyword = SearchText(keyword: spelling)
    let place: Int32 = places[keyword] ?? Int32(spellings.count)
    if place == spellings.count { spellings.append(spelling) }
    spellings[Int(place)] = min(spelling, spellings[Int(place)])
    (places[keyword], spellingPlaces[spelling]) = (place, place)
    return place
  }
}
