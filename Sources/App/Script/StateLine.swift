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
      "mode": .text(report.isInViewer ? "viewer" : "grid"),
      "moving": .flag(gallery.isMoving),
      "renderer": .text(session.window.painter.name),
      "count": .number(Double(gallery.catalog.count)),
      "columns": .number(Double(report.columns)),
      "scroll": .number(report.scroll),
      "backdrop": .number(report.backdrop),
      "message": .text(report.message),
      "window": .numbers(window.width, window.height),
      "focus": .number(Double(report.focus)),
      "controls": .flag(report.showsControls),
      "title": .text(gallery.catalog.title),
      "selecting": .flag(report.isSelecting),
      "filter": .text(gallery.filterText),
      "slideshow": .flag(gallery.isPresenting),
      "menu": report.menu.map { .list($0.map(JSON.text)) } ?? .null,
      "panel": report.panel.map { .list($0.map { .list([.text($0.name), .text($0.value)]) }) }
        ?? .null,
      "cells": .list(report.cells.map(describe)),
      "photo": report.photo.map { describe($0, facts: gallery.catalog[$0.index]) } ?? .null,
    ])
    return state.encoded
  }

  private func describe(_ cell: Report.Cell) -> JSON {
    let entry: PictureEntry? = session.pictures[cell.index]
    let isFolder: Bool = session.pictures.album[cell.index].isFolder
    return .object([
      "index": .number(Double(cell.index)),
      "uri": .text(session.pictures.album[cell.index].uri),
      "frame": describe(cell.frame),
      "status": .text((entry?.thumbnailStatus ?? .loading).rawValue),
      "error": .text(isFolder ? nil : entry?.facts.thumbnailFailure),
      "marked": isMarked(cell.index),
      "folder": .flag(isFolder),
    ])
  }

  private func describe(_ photo: Report.Photo, facts: PhotoFacts) -> JSON {
    .object([
      "index": .number(Double(photo.index)),
      "uri": .text(session.pictures.album[photo.index].uri),
      "frame": describe(photo.pose.uprightFrame),
      "radius": .number(photo.pose.radius),
      "angle": .number(photo.pose.angle * 180 / .pi),
      "opacity": .number(photo.pose.opacity),
      "size": photo.size.map { .numbers($0.width, $0.height) } ?? .null,
      "zoom": .number(photo.zoom),
      "status": .text((session.pictures[photo.index]?.fullStatus ?? .loading).rawValue),
      "error": .text(facts.failure),
      "marked": isMarked(photo.index),
    ])
  }

  private func isMarked(_ index: Int) -> JSON {
    .flag(session.simulation.gallery.catalog.marked.contains(index))
  }

  private func describe(_ frame: Rect) -> JSON {
    .numbers(frame.x, frame.y, frame.width, frame.height)
  }
}
