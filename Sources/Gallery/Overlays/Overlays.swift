import Model

/// What lies over everything else: a question, a menu, a chooser, a panel and a notice. Each is kept
/// while it fades out.
struct Overlays {
  private(set) var question: Question?
  var menu: Menu?
  @Seldom var chooser: Chooser? = nil
  @Seldom var panel: Panel? = nil
  private(set) var notice: Notice?
  /// Shown while the viewer has a video's bar, which a notice must not cover.
  var transportLevel: Fader = Fader(timing: .reflow)
  private(set) var chooserLevel: Fader = Fader(timing: .reflow)
  private(set) var questionLevel: Fader = Fader(timing: .reflow)
  private(set) var menuLevel: Fader = Fader()
  private(set) var panelLevel: Fader = Fader(timing: .reflow)
  private(set) var noticeLevel: Fader = Fader(timing: .reflow)

  var openQuestion: Question? { questionLevel.isShown ? question : nil }
  var isModal: Bool { questionLevel.isShown || menuLevel.isShown || chooserLevel.isShown }
  var openChooser: Chooser? { chooserLevel.isShown ? chooser : nil }
  var openMenu: Menu? { menuLevel.isShown ? menu : nil }
  var openPanel: Panel? { panelLevel.isShown ? panel : nil }
  var openNotice: Notice? { noticeLevel.isShown ? notice : nil }
  var deadline: Double? { noticeLevel.deadline }

  var isAnimating: Bool {
    questionLevel.isFading || menuLevel.isFading || panelLevel.isFading || noticeLevel.isFading
      || menu?.scroller.isMoving == true || panel?.scroller.isMoving == true
      || chooserLevel.isFading || chooser?.scroller.isMoving == true
      || (transportLevel.isFading && noticeLevel.isShown)
  }

  mutating func show(_ new: Question) {
    question = new
    questionLevel.set(shown: true)
  }

  mutating func show(_ new: Menu) {
    // One that opens elsewhere mustn't jump there at the last one's opacity.
    if new.frame.origin != menu?.frame.origin { menuLevel = Fader() }
    if new.rises { hideNoticeUnlessInProgress() }
    menu = new
    menuLevel.set(shown: true)
  }

  mutating func show(_ new: Panel) {
    panel = new
    panelLevel.set(shown: true)
  }

  mutating func show(_ new: Chooser) {
    chooser = new
    chooserLevel.set(shown: true)
  }

  mutating func show(_ new: Notice) {
    // Progress comes again in a moment, and an error doesn't.
    guard new.progress == nil || openNotice?.isError != true else { return }
    notice = new
    noticeLevel.show(for: new.duration)
  }

  mutating func hideQuestion() { questionLevel.set(shown: false) }
  mutating func hideMenu() { menuLevel.set(shown: false) }
  mutating func hideChooser() { chooserLevel.set(shown: false) }
  mutating func hidePanel() { panelLevel.set(shown: false) }
  mutating func hideNoticeUnlessInProgress() { if openNotice?.progress == nil { hideNotice() } }

  mutating func hideNotice() { noticeLevel.set(shown: false) }

  mutating func scroll(steps: Double) { scroll { $0.glide(by: steps * Scroller.step) } }

  /// Changes the scroller of the menu, or else of the panel.
  mutating func scroll(_ change: (inout Scroller) -> Void) {
    if var scroller = openMenu?.scroller {
      change(&scroller)
      menu?.scroller = scroller
    } else if var scroller = panel?.scroller {
      change(&scroller)
      panel?.scroller = scroller
    }
  }

  mutating func advance(by seconds: Double) {
    menu?.scroller.advance(by: seconds)
    panel?.scroller.advance(by: seconds)
    questionLevel.advance(by: seconds)
    menuLevel.advance(by: seconds)
    chooser?.scroller.advance(by: seconds)
    chooserLevel.advance(by: seconds)
    panelLevel.advance(by: seconds)
    noticeLevel.advance(by: seconds)
    transportLevel.advance(by: seconds)
  }
}
