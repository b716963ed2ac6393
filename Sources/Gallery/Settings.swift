import Model
import Posix

/// What is chosen at launch.
package struct Settings {
  /// What the user has put on a key.
  package struct Action {
    package enum Work: Equatable {
      case run(String)
      case transfer(Request.Transfer, to: FilePath)
    }

    package var key: String
    package var work: Work

    package init(key: String, _ work: Work) {
      self.key = key
      self.work = work
    }

    var icon: Icon {
      switch work {
      case .run: .run
      case .transfer(let kind, _): kind == .copy ? .copy : .move
      }
    }

    var title: String {
      switch work {
      case .run(let command): command
      case .transfer(let kind, let folder): "\(kind.title) to \(folder.lastComponent.text)"
      }
    }
  }

  package var layout: LayoutStyle = .grid
  package var transition: Transition = .fluid
  /// Nil lets the window's width decide.
  package var columns: Int?
  package var appearance: Appearance = .dark
  package var reducesMotion: Bool = false
  /// Seconds for each slide, if the gallery is to begin with a slideshow.
  package var slideInterval: Double?
  package var frame: FrameSettings = FrameSettings()
  /// The search that it began with, which is part of a slideshow.
  package var search: String = ""
  package var isKiosk: Bool = false
  package var isPrivate: Bool = false
  package var isMuted: Bool = false
  package var actions: [Action] = []
  /// Where the library was left in an earlier run.
  package var bookmark: Bookmark?
  /// The keys in force, for each command whose own the user has changed.
  package var changedKeys: [Command: [String]] = [:]

  package init() {}

  /// The keys that people are told of: the first two, and not those that few keyboards have.
  package func keys(of command: Command) -> [String] {
    Array((changedKeys[command] ?? command.entry.keys.filter { !$0.contains(" ") }).prefix(2))
  }
}
