import CDesktop
import Gallery
import Layout

/// Hands outlines to ATK. An object keeps its number until it leaves, and no other ever gets it.
struct OutlinePublisher {
  private var numbers: [Accessible.ID: UInt64] = [:]
  private var lastNumber: UInt64 = 0
  private var last: (outline: Outline, placement: Placement)?

  /// Nil for an object that has left.
  func id(of number: UInt64) -> Accessible.ID? { numbers.first { $0.value == number }?.key }

  /// Does nothing if neither has changed.
  mutating func publish(_ outline: Outline, at placement: Placement) {
    if let last, last == (outline, placement) { return }
    last = (outline, placement)
    let known: [Accessible.ID: UInt64] = exchange(&numbers, with: [:])
    let built: OpaquePointer = fv_tree_new()

    func add(_ part: Accessible, to parent: UInt64, within bounds: Rect) {
      if known[part.id] == nil { lastNumber += 1 }
      let number: UInt64 = known[part.id] ?? lastNumber
      numbers[part.id] = number
      var frame: Rect = placement.place(part.frame)
      if part.id == .window { frame = frame.offset(by: placement.origin) }
      let object = fv_object(
        number: number, parent: parent, role: part.role.forATK, x: units(frame.x),
        y: units(frame.y), width: units(frame.width), height: units(frame.height),
        is_enabled: part.isEnabled,
        is_showing: part.role == .announcement || part.frame.intersection(bounds) != nil,
        is_checked: part.isChecked, is_focusable: part.isFocusable,
        is_focused: placement.isActive && part.id == outline.focus,
        is_active: placement.isActive && part.id == .window)
      fv_tree_add(built, object, part.name, part.description, part.text, part.shortcut)
      for action in part.actions {
        fv_tree_add_action(built, action.rawValue, action.entry.title)
      }
      for child in part.children { add(child, to: number, within: part.frame) }
    }
    add(outline.window, to: 0, within: outline.window.frame)
    fv_tree_publish(built)
  }

  mutating func withdraw() {
    (numbers, last) = ([:], nil)
    fv_tree_publish(fv_tree_new())
  }
}

private func units(_ length: Double) -> Int32 {
  length.isFinite ? Int32(min(max(length, -1e9), 1e9).rounded()) : 0
}

extension Accessible.Role {
  fileprivate var forATK: fv_role {
    switch self {
    case .window: FV_ROLE_WINDOW
    case .toolbar: FV_ROLE_TOOLBAR
    case .button: FV_ROLE_BUTTON
    case .toggle: FV_ROLE_TOGGLE
    case .list: FV_ROLE_LIST
    case .item: FV_ROLE_ITEM
    case .picture: FV_ROLE_PICTURE
    case .menu: FV_ROLE_MENU
    case .menuItem: FV_ROLE_MENU_ITEM
    case .checkedMenuItem: FV_ROLE_CHECKED_MENU_ITEM
    case .dialog: FV_ROLE_DIALOG
    case .panel: FV_ROLE_PANEL
    case .label: FV_ROLE_LABEL
    case .field: FV_ROLE_FIELD
    case .status: FV_ROLE_STATUS
    case .announcement: FV_ROLE_ANNOUNCEMENT
    }
  }
}
