/// What a screen reader asks for.
package enum Assistance {}

extension Gallery {
  mutating func assist(_ assistance: Assistance) {}
}
