/// What a shot's sidecars keep of the user's decisions.
@usableFromInline package struct Judgement: Equatable, Sendable {
  package static let rejected: Int = -1
  package static let favourite: Int = 5

  @usableFromInline var storedRating: Int8 = 0
  @usableFromInline var storedTurns: Int8 = 0

  package init(rating: Int = 0, turns: Int = 0) { (self.rating, self.turns) = (rating, turns) }

  /// Stars from 0 to 5, or `rejected`.
  @inlinable package var rating: Int {
    get { Int(storedRating) }
    set { storedRating = Int8(min(max(newValue, -1), 5)) }
  }

  /// Clockwise quarters from 0 to 3, on top of the file's own orientation.
  @inlinable package var turns: Int {
    get { Int(storedTurns) }
    set { storedTurns = Int8(newValue & 3) }
  }

  package var ratingText: String {
    rating == Self.rejected ? "Rejected" : rating == 0 ? "No stars" : rating.counting("star")
  }
}
