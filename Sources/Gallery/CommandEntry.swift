/// One row of the command table.
package struct CommandEntry {
  typealias Handler = (inout Gallery) -> Void

  /// What it does in each mode. The viewer's is a slideshow's too.
  struct Handlers {
    let grid: Handler?
    let viewer: Handler?
    let compare: Handler?

    static func by(grid: Handler? = nil, viewer: Handler? = nil, compare: Handler? = nil)
      -> Handlers
    {
      Handlers(grid: grid, viewer: viewer, compare: compare)
    }
  }

  struct Traits: OptionSet {
    /// It acts again while its key is held.
    static let repeats: Traits = Traits(rawValue: 1)
    /// A kiosk refuses it.
    static let needsTrust: Traits = Traits(rawValue: 2)
    /// Any other command pauses a slideshow first.
    static let keepsSlideshow: Traits = Traits(rawValue: 4)
    static let destroys: Traits = Traits(rawValue: 8)
    /// In the guide, it shares a row with the command before it.
    static let paired: Traits = Traits(rawValue: 16)

    /// Any other command ends a zoom of the grid first.
    static let keepsZoom: Traits = Traits(rawValue: 32)
    /// It writes a rating or a turn.
    static let judges: Traits = Traits(rawValue: 64)

    let rawValue: Int
  }

  /// Menus are made of these, with a rule between each two.
  enum MenuGroup {
    case marks, grid, destroying
    case clip, viewer, compare, turning
    /// What applies to one picture, whether it is open, compared or clicked.
    case picture, sending
    case history, general
    case order, direction, rating, rotation
  }

  struct Offer {
    var group: MenuGroup
    var applies: (Gallery) -> Bool
    /// Nil is the command under its own title.
    var item: (Gallery) -> Menu.Item?
  }

  package let title: String
  /// Its default keys, as scripts name them.
  package let keys: [String]
  let icon: Icon?
  let traits: Traits
  let handlers: Handlers
  private(set) var offer: Offer?

  init(
    _ title: String, keys: [String] = [], icon: Icon? = nil,
    _ traits: Traits = [],
    run handlers: Handlers
  ) {
    self.title = title
    self.keys = keys
    self.icon = icon
    self.traits = traits
    self.handlers = handlers
  }

  /// For a command that is the same in every mode.
  init(
    _ title: String, keys: [String] = [], icon: Icon? = nil,
    _ traits: Traits = [],
    anywhere handler: @escaping Handler
  ) {
    self.init(
      title, keys: keys, icon: icon, traits,
      run: .by(grid: handler, viewer: handler, compare: handler))
  }

  package var repeats: Bool { traits.contains(.repeats) }

  func offered(
    in group: MenuGroup, when applies: @escaping (Gallery) -> Bool = { _ in true },
    as item: @escaping (Gallery) -> Menu.Item? = { _ in nil }
  ) -> CommandEntry {
    var entry: CommandEntry = self
    entry.offer = Offer(group: group, applies: applies, item: item)
    return entry
  }
}

extension Gallery {
  func allows(_ entry: CommandEntry) -> Bool {
    !settings.isKiosk || !entry.traits.contains(.needsTrust)
  }

  mutating func perform(_ command: Command) {
    let entry: CommandEntry = command.entry
    guard allows(entry), !entry.traits.contains(.destroys) || !waitsForSearch() else { return }
    if !entry.traits.contains(.keepsSlideshow) { pauseSlideshow() }
    if !entry.traits.contains(.keepsZoom) { finishGridZoom() }
    switch mode {
    case .grid: entry.handlers.grid?(&self)
    case .viewer, .slideshow: entry.handlers.viewer?(&self)
    case .compare: entry.handlers.compare?(&self)
    }
  }
}
