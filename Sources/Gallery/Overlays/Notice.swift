/// One line for the user, which slides in and leaves by itself.
package struct Notice {
  package var text: String
  package var isError: Bool
  package var canUndo: Bool

  package init(_ text: String, isError: Bool = false, canUndo: Bool = false) {
    self.text = text
    self.isError = isError
    self.canUndo = canUndo
  }

  /// Seconds that it stays: longer where there is something to read or to do.
  var duration: Double { isError || canUndo ? 8 : 2.5 }
}
