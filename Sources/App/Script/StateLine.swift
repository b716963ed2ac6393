import Gallery
import Layout
import Media
import Model

/// The line of JSON that a script's `state` prints.
struct StateLine {
  let session: Session

  var text: String {
    let gallery: Gallery = session.simulation.present
    let report: Report = gallery.report
    let window: Size = gallery.viewport.size
    let state: JSON = .object([
      "time": .number(session.simulation.time),
      "mode": .text(report.panes != nil ? "compare" : report.isInViewer ? "viewer" : "grid"),
      "moving": .flag(gallery.isMoving),
      "renderer": .text(session.window.painter.name),
      "count": .number(Double(gallery.snapshot.count)),
      "columns": .number(Double(report.columns)),
      "scroll": .number(report.scroll),
      "backdrop": .number(report.backdrop),
      "message": .text(report.message),
      "window": .numbers(window.width, window.height),
      "focus": .number(Double(report.focus)),
      "controls": .flag(report.showsControls),
      "title": .text(gallery.snapshot.title),
      "selecting": .flag(report.isSelecting),
      "filter": .text(gallery.filterText),
      "slideshow": .flag(gallery.isPresenting),
      "captions": .list(report.captions.map(JSON.text)),
      "heading": report.heading.map { .list($0.map(JSON.text)) } ?? .null,
      "asleep": .flag(gallery.isAsleep),
      "question": .text(report.question),
      "menu": report.menu.map { .list($0.map(JSON.text)) } ?? .null,
      "panel": report.panel.map { .list($0.map { .list([.text($0.name), .text($0.value)]) }) }
        ?? .null,
      "tooltip": report.tip.map { .list($0.map(JSON.text)) } ?? .null,
      "mosaic": .flag(report.isMosaic),
      "muted": .flag(report.isMuted),
      "library": gallery.snapshot.isLibrary.map(JSON.flag) ?? .null,
      "visible": report.visible.last.map { .numbers(Double(report.visible.lowerBound), Double($0)) }
        ?? .null,
      "cells": .list(report.cells.map { describe($0, isOnWall: report.isWall) }),
      "photo": report.photo.map(describe) ?? .null,
      "panes": report.panes.map { .list($0.map(describe)) } ?? .null,
      "buttons": describe(report.buttons),
      "chips": report.chips.map(describe) ?? .null,
      "choices": report.choices.map(describe) ?? .null,
    ])
    return state.encoded
  }

  private var snapshot: Snapshot { session.simulation.gallery.snapshot }

  private func describe(_ cell: Report.Cell, isOnWall: Bool) -> JSON {
    let entry: PictureEntry? = session.pictures[snapshot.ids[cell.index]]
    let isFolder: Bool = snapshot[cell.index].isFolder
    var status: PictureEntry.Status = entry?.thumbnailStatus ?? .loading
    var error: String? = isFolder ? nil : entry?.facts.thumbnailFailure
    if isOnWall {
      let isOver: Bool = !session.wall.isAwaited && !session.library.isBusy()
      let isReady: Bool = isFolder || session.wall.showsMiniature(at: cell.index)
      status = isReady ? .ready : isOver ? .failed : .loading
      error = status == .failed ? error ?? "Can't be read" : nil
    }
    return describe(
      cell.index,
      with: [
        "frame": describe(cell.frame),
        "status": .text(status.rawValue),
        "error": .text(error),
        "folder": .flag(isFolder),
      ])
  }

  private func describe(_ photo: Report.Photo) -> JSON {
    let entry: PictureEntry? = session.pictures[snapshot.ids[photo.index]]
    return describe(
      photo.index,
      with: [
        "frame": describe(photo.pose.uprightFrame),
        "radius": .number(photo.pose.radius),
        "angle": .number(photo.pose.angle * 180 / .pi),
        "opacity": .number(photo.pose.opacity),
        "size": photo.size.map { .numbers($0.width, $0.height) } ?? .null,
        "zoom": .number(photo.zoom),
        "status": .text((entry?.fullStatus ?? .loading).rawValue),
        "error": .text(entry?.facts.failure),
        "playback": photo.playback.map {
          .object([
            "position": .number($0.position), "duration": $0.duration.map(JSON.number) ?? .null,
            "playing": .flag($0.isPlaying),
          ])
        } ?? .null,
        "original": .flag(session.simulation.gallery.uneditedID != nil),
      ])
  }

  /// What a cell and the photo both say of their asset, around their own keys.
  private func describe(_ index: Int, with own: KeyValuePairs<String, JSON>) -> JSON {
    let (asset, judgement) = (snapshot[index], snapshot.attributes[snapshot.ids[index]].judgement)
    let traits: ShotTraits =
      session.pictures[snapshot.ids[index]]?.facts.traits ?? ShotTraits(of: asset)
    let first: KeyValuePairs<String, JSON> = [
      "index": .number(Double(index)), "uri": .text(asset.primary.uri),
    ]
    let last: KeyValuePairs<String, JSON> = [
      "marked": .flag(snapshot.isMarked(index)),
      "rating": .number(Double(judgement.rating)),
      "turns": .number(Double(judgement.turns)),
      "kind": .text((asset.isFolder ? .folder : traits.kind).rawValue),
      "duration": traits.duration.map(JSON.number) ?? .null,
      "companions": .list(asset.companions.map { .text($0.location.uri) }),
    ]
    return .members(Array([first, own, last].joined()))
  }

  private func describe(_ targets: [Report.Target]) -> JSON {
    .list(targets.map { .object(["name": .text($0.name), "frame": describe($0.frame)]) })
  }

  private func describe(_ frame: Rect) -> JSON {
    .numbers(frame.x, frame.y, frame.width, frame.height)
  }
}
