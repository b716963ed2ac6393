import Gallery
import Helpers
import Media
import Model
import Posix
import Rendering

/// What comes in from other threads, and what goes out to the window.
extension Session {
  /// The second half of a frame that began at `start`: news in, scene out, and drawing if anything
  /// changed. A nil budget takes nothing in. Returns whether it drew.
  @discardableResult func showFrame(since start: Double, uploadBudget: Int?) -> Bool {
    let beforeUploads: Double = Uptime.now
    if let uploadBudget { receive(budget: uploadBudget) }
    let uploading: Double = Uptime.now - beforeUploads

    let present: Gallery = simulation.present
    let scene: Scene? = needsDrawing && !(isDark && present.isAsleep) ? present.scene : nil
    if scene != nil { isDark = present.isAsleep }
    var logic: Double = Uptime.now - start - uploading
    needsDrawing = false
    if scene != nil, !isDark, exchange(&isPanelOff, with: false) { _ = window.setLit(true) }
    scene.map(draw)
    var whole: Double = Uptime.now - start
    if scene != nil { window.painter.present() }
    if scene != nil, isDark { isPanelOff = window.setLit(false) }
    let presented: Double = Uptime.now
    // Waiting for the display is no work.
    if !window.painter.hasVSync { whole = presented - start }

    // This comes last, since the decoders that it wakes would compete with the drawing.
    let wants: [Want] = present.wants
    logic += Uptime.now - presented
    requestPictures(wants, for: present)
    guard scene != nil else { return false }
    desktop.follow(present, in: window)
    frameTimes.record(
      logic: logic, whole: whole + Uptime.now - presented,
      work: window.painter.takeWork())
    return true
  }

  /// The painter still has to present it.
  func draw(_ scene: Scene) {
    lastDrawn = Uptime.now
    renderer.draw(scene, in: simulation.gallery.viewport, with: window.painter)
  }

  /// Takes in the library's updates, and decoded pictures up to `budget` bytes of uploads.
  /// Returns whether anything came.
  @discardableResult func receive(budget: Int = .max) -> Bool {
    let hasUpdates: Bool = receiveUpdates()
    let changed: [AssetID] = pictures.receive(through: window.painter, budget: budget)
    for id in changed {
      // What is only fetched ahead changes nothing in the window.
      if pictures[id]?.seenSince != nil { needsDrawing = true }
      publishFacts(of: id)
    }
    let hasBands: Bool = wall.receive()
    let hasFrame: Bool = player.receive()
    reportProgress()
    if hasBands || hasFrame { needsDrawing = true }
    return hasUpdates || hasBands || hasFrame || !changed.isEmpty
  }

  func receiveUpdates() -> Bool {
    var hasUpdates = false
    while let update = library.take(allowingSnapshot: !simulation.gallery.isHoldingPictures) {
      hasUpdates = true
      switch update {
      case .snapshot(let snapshot):
        pictures.follow(snapshot)
        wall.follow(snapshot)
        trouble.follow(snapshot)
        if case .rearranged(let reloaded) = snapshot.change { player.reload(reloaded) }
      case .attributes(let same):
        pictures.followAttributes(of: same)
        wall.followAttributes(of: same)
      case .miniatures(let ids): wall.reload(ids)
      case .notice, .indexing, .details, .date, .canUndo, .chips, .listing: break
      }
      handle(.update(update))
      guard case .snapshot = update else { continue }
      nameWindow()
      // A shot that has gained or lost a file may be of another kind.
      pictures.ids.forEach(publishFacts)
    }
    return hasUpdates
  }

  func requestPictures(_ wants: [Want]? = nil, for gallery: Gallery) {
    wall.want(gallery.wallWants)
    pictures.want(wants ?? gallery.wants, resting: gallery.restingID, open: gallery.shownID)
      .forEach(
        publishFacts)
  }

  func publishFacts(of id: AssetID) {
    let facts: PhotoFacts = pictures[id]?.facts ?? PhotoFacts()
    guard facts != simulation.gallery.loadedFacts(of: id) else { return }
    trouble.follow(facts, of: id, in: simulation.gallery.snapshot)
    handle(.learned(id, facts))
  }

  func finishFades() {
    pictures.finishFades()
    wall.finishFades()
  }

  var statistics: String {
    let figures: DecodeStatistics = pool.statistics
    let clips: ClipStatistics = player.statistics
    return """
      renderer: \(window.painter.name) on \(window.video.driver)
      \(frameTimes.summary)
      blank cells drawn: \(renderer.blankCount)
      thumbnail cache: \(figures.cacheHits) hits, \(figures.cacheMisses) misses, \
      \(figures.cacheWrites) writes
      video: \(clips.shownCount) frames shown, \(clips.droppedCount) dropped, \
      \(Int(clips.worstLateness * 1000)) ms late at worst
      decodes: \(figures.decodes); helper starts: \(HelperSupply.shared.startCount)
      sandbox: \(HelperSupply.shared.confinement?.summary ?? "no helper was needed")
      """
  }

}
