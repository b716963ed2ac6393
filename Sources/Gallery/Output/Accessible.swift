import Layout
import Model
import Posix

/// Something in the window, as a screen reader is told of it.
package struct Accessible: Equatable {
  /// The same for as long as it stands for the same thing. What acts on the current picture has
  /// that picture in its name, so that it can never act on the next.
  package indirect enum ID: Hashable {
    case window, cells, search, chips, folderName
    case cell(AssetID)
    case picture(AssetID)
    case pane(AssetID)
    case controls(AssetID?)
    case menu(AssetID?)
    case question(String, AssetID?)
    case chooser(String, FilePath?)
    case panel(String)
    case notice(String)
    case button(Command, in: ID)
    /// A menu's item, a chip, or a row of a panel or a chooser. `key` tells what is at that place.
    case row(Int, key: String, in: ID)
    case announcement(Int)
  }

  package enum Role {
    case window, toolbar, button, toggle, list, item, picture, menu, menuItem, checkedMenuItem
    case dialog, panel, label, field, status, announcement
  }

  package let id: ID
  package let role: Role
  package var name: String
  /// Where it rests, or is on its way to.
  package var frame: Rect
  package var description: String = ""
  /// What a field holds.
  package var text: String = ""
  /// The key that does the same.
  package var shortcut: String = ""
  package var isChecked: Bool = false
  /// False beneath a question, a menu or a chooser.
  package var isEnabled: Bool = true
  /// The first is what a click would do.
  package var actions: [Command] = []
  /// The topmost first.
  package var children: [Accessible] = []

  package var isFocusable: Bool { !actions.isEmpty || [.list, .menu, .dialog].contains(role) }

  /// It and all that it holds, with each parent before its children.
  var all: [Accessible] { [self] + children.flatMap(\.all) }

  var disabled: Accessible {
    var copy: Accessible = self
    (copy.isEnabled, copy.children) = (false, children.map(\.disabled))
    return copy
  }
}

/// The whole window for a screen reader.
package struct Outline: Equatable {
  package var window: Accessible
  /// What the keys act on.
  package var focus: Accessible.ID

  subscript(id: Accessible.ID) -> Accessible? { window.all.first { $0.id == id } }
}
