import Gallery
import Media
import Model
import Posix

/// What comes in from other threads, and what goes out to the window.
extension Session {
  /// The second half of a frame that began at `start`: news in, scene out, and drawing if anything
  /// changed. A nil budget takes nothing in. Returns whether it drew.
  @discardableResult func showFrame(since start: Double, uploadBudget: Int?) -> Bool {
    let beforeUploads: Double = Uptime.now
    if let uploadBudget { receive(budget: uploadBudget) }
    let uploading: Double = Uptime.now - beforeUploads

    let present: Gallery = simulation.present
    let scene: Scene? = needsDrawing ? present.scene : nil
    var logic: Double = Uptime.now - start - uploading
    needsDrawing = false
    scene.map(draw)
    var whole: Double = Uptime.now - start
    if scene != nil { window.painter.present() }
    let presented: Double = Uptime.now
    // Waiting for the display is no work.
    if !window.painter.hasVSync { whole = presented - start }

    // This comes last, since the decoders that it wakes would compete with the drawing.
    let wants: [Want] = present.wants
    logic += Uptime.now - presented
    requestPictures(wants, for: present)
    if scene != nil { frameTimes.record(logic: logic, whole: whole + Uptime.now - presented) }
    return scene != nil
  }

  /// The painter still has to present it.
  func draw(_ scene: Scene) {
    renderer.draw(scene, in: simulation.gallery.viewport, with: window.painter)
  }

  /// Takes in the library's updates, and decoded pictures up to `budget` bytes of uploads.
  /// Returns whether anything came.
  @discardableResult func receive(budget: Int = .max) -> Bool {
    let hasUpdates: Bool = receiveUpdates()
    let changed: [Int] = pictures.receive(through: window.painter, budget: budget)
    for index in changed {
      // What is only fetched ahead changes nothing in the window.
      if pictures[index]?.seenSince != nil { needsDrawing = true }
      publishFacts(of: index)
    }
    return hasUpdates || !changed.isEmpty
  }

  func receiveUpdates() -> Bool {
    var hasUpdates = false
    while let update = curator.takeUpdate(
      allowingListing: !simulation.gallery.isHoldingPictures)
    {
      hasUpdates = true
      var reloaded: [Int] = []
      if case .listing(let listing) = update {
        var (renumbering, changed): (Renumbering, Set<Int>) = (Renumbering([]), [])
        if case .rearranged(let newIndexOfOld, let indices) = listing.change {
          (renumbering, changed) = (Renumbering(newIndexOfOld), Set(indices))
        }
        reloaded = pictures.follow(listing.album, renumbering, changed: changed)
        window.setTitle(subject: listing.album.title)
      }
      curator.inputs(for: update, subject: infoFacts).forEach(handle)
      reloaded.forEach(publishFacts)
    }
    return hasUpdates
  }

  func requestPictures(_ wants: [Want]? = nil, for gallery: Gallery) {
    pictures.want(wants ?? gallery.wants, resting: gallery.restingIndex, open: gallery.openIndex)
      .forEach(publishFacts)
  }

  func publishFacts(of index: Int) {
    let (facts, known): (PhotoFacts, PhotoFacts) = (
      pictures[index]?.facts ?? PhotoFacts(), simulation.gallery.catalog[index]
    )
    guard index >= 0, facts != known else { return }
    // The info panel may have been filled before the picture's size was known.
    if index == simulation.gallery.infoSubject && facts.size != known.size { curator.describe(nil) }
    handle(.learned(index, facts))
  }

  var statistics: String {
    let figures: DecodeStatistics = pool.statistics
    return """
      renderer: \(window.painter.name) on \(window.video.driver)
      \(frameTimes.summary)
      blank cells drawn: \(renderer.blankCount)
      thumbnail cache: \(figures.cacheHits) hits, \(figures.cacheMisses) misses, \
      \(figures.cacheWrites) writes
      decodes: \(figures.decodes); helper starts: \(figures.helperStarts)
      """
  }

  private var infoFacts: PhotoFacts? {
    simulation.gallery.infoSubject.map { simulation.gallery.catalog[$0] }
  }
}
