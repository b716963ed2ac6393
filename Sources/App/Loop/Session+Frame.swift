import Gallery
import Media

extension Session {
  /// The second half of a frame that began at `start`: pictures in, scene out, and drawing if
  /// anything changed. A nil budget takes no pictures in. Returns whether it drew.
  @discardableResult func showFrame(since start: Double, uploadBudget: Int?) -> Bool {
    let beforeUploads: Double = Uptime.now
    if let uploadBudget: Int { receivePictures(budget: uploadBudget) }
    let uploading: Double = Uptime.now - beforeUploads

    let present: Gallery = simulation.present
    let scene: Scene? = needsDrawing ? present.scene : nil
    let logic: Double = Uptime.now - start - uploading
    requestPictures(for: present)
    guard let scene: Scene else { return false }
    draw(scene)
    let drawn: Double = Uptime.now
    window.painter.present()
    // Waiting for the display is no work.
    frameTimes.record(logic: logic, whole: (window.painter.hasVSync ? drawn : Uptime.now) - start)
    return true
  }
}
