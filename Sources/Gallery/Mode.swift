/// What the window is for. It changes as a flight begins, not as it lands.
///
/// The grid has no state here, since it stays as it is beneath the other modes.
enum Mode {
  case grid
  case viewer(Viewer)
  case slideshow(Viewer, Slideshow)
  indirect case compare(Comparison)
}

// The parts of the mode, for changing them in place. Only setting `mode` enters or leaves one.
extension Gallery {
  var viewer: Viewer? {
    get {
      switch mode {
      case .grid, .compare: nil
      case .viewer(let viewer), .slideshow(let viewer, _): viewer
      }
    }
    set {
      switch (mode, newValue) {
      case (.viewer, let new?): mode = .viewer(new)
      case (.slideshow(_, let show), let new?): mode = .slideshow(new, show)
      case (.grid, _), (.compare, _), (_, nil): break
      }
    }
  }

  var isInGrid: Bool { if case .grid = mode { true } else { false } }

  var comparison: Comparison? {
    get { if case .compare(let comparison) = mode { comparison } else { nil } }
    set { if case .compare = mode, let newValue { mode = .compare(newValue) } }
  }

  var slideshow: Slideshow? {
    get { if case .slideshow(_, let show) = mode { show } else { nil } }
    set {
      if case .slideshow(let viewer, _) = mode, let newValue { mode = .slideshow(viewer, newValue) }
    }
  }
}
