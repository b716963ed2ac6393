/// What a screen reader asks for.
package enum Assistance: Equatable {
  /// It has begun to listen. Like any input, this brings a frame, and with that an outline.
  case attend
  case focus(Accessible.ID)
  case perform(Command, on: Accessible.ID)
}
