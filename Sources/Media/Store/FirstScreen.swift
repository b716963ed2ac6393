/// Where the first screen's pictures come from. That decides what gets a head start.
enum FirstScreen {
  case fromCache, fromFiles

  /// What goes first, of the requests for things in view. Empty once the screen is complete.
  func urgent(previews: [DecodeRequest], others: [DecodeRequest], isOpen: Bool) -> [DecodeRequest] {
    guard isOpen else { return self == .fromCache || previews.isEmpty ? others : previews }
    // The grid and the filmstrip can wait for the open picture.
    let open: [DecodeRequest] = others.filter {
      if case .thumbnail = $0.rendition { false } else { true }
    }
    return previews.filter { preview in open.contains { $0.source == preview.source } } + open
  }
}
