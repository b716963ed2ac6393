import Model

extension Notice {
  /// Seconds that it stays: longer where there is something to read or to do.
  var duration: Double { isError || canUndo ? 8 : 2.5 }
}
