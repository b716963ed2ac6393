import Gallery
import Layout
import Media

/// The line of JSON that a script's `state` prints.
struct StateLine {
  let session: Session

  var text: String {
    let gallery: Gallery = session.simulation.present
    let report: Report = gallery.report
    let window: Size = gallery.viewport.size
    let state: JSON = .object([
      "time": .number(session.simulation.time),
      "mode": .text(report.isInViewer ? "viewer" : "grid"),
      "moving": .flag(gallery.isMoving),
      "renderer": .text(session.window.painter.name),
      "count": .number(Double(gallery.catalog.count)),
      "columns": .number(Double(report.columns)),
      "scroll": .number(report.scroll),
      "backdrop": .number(report.backdrop),
      "message": .text(gallery.catalog.notice),
      "window": .numbers(window.width, window.height),
      "focus": .number(Double(report.focus)),
      "controls": .flag(report.showsControls),
      "cells": .list(report.cells.map(describe)),
      "photo": report.photo.map { describe($0, facts: gallery.catalog[$0.index]) } ?? .null,
    ])
    return state.encoded
  }

  private func describe(_ cell: Report.Cell) -> JSON {
    let entry: PictureEntry? = session.pictures[cell.index]
    return .object([
      "index": .number(Double(cell.index)),
      "uri": .text(session.pictures.album[cell.index].uri),
      "frame": describe(cell.frame),
      "status": .text((entry?.thumbnailStatus ?? .loading).rawValue),
      "error": .text(entry?.facts.thumbnailFailure),
      "marked": .flag(false),
    ])
  }

  private func describe(_ photo: Report.Photo, facts: PhotoFacts) -> JSON {
    .object([
      "index": .number(Double(photo.index)),
      "uri": .text(session.pictures.album[photo.index].uri),
      "frame": describe(photo.pose.frame),
      "radius": .number(photo.pose.radius),
      "angle": .number(photo.pose.angle * 180 / .pi),
      "opacity": .number(photo.pose.opacity),
      "size": facts.size.map { .numbers($0.width, $0.height) } ?? .null,
      "zoom": .number(photo.zoom),
      "status": .text((session.pictures[photo.index]?.fullStatus ?? .loading).rawValue),
      "error": .text(facts.failure),
      "marked": .flag(false),
    ])
  }

  private func describe(_ frame: Rect) -> JSON {
    .numbers(frame.x, frame.y, frame.width, frame.height)
  }
}
