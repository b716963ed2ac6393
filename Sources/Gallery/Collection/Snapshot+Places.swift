import Model

extension Snapshot {
  func isFolder(_ index: Int) -> Bool { index < folderCount }

  func judgement(_ index: Int) -> Judgement {
    indices.contains(index) ? attributes[ids[index]].judgement : Judgement()
  }

  /// The picture nearest to an index that may be out of range.
  func picture(nearest index: Int) -> Int? {
    pictures.isEmpty ? nil : index.clamped(to: folderCount...count - 1)
  }

  /// Whether a search has found under three pictures in each of many months. Under a header each,
  /// they would stand in one column, and no label would be true of a row.
  var isScattered: Bool { query.isFiltered && sections.count > 3 && count < 3 * sections.count }

  /// The first section of each year, under the year's name.
  var years: [Section] {
    sections.indices.filter { $0 == 0 || sections[$0].year != sections[$0 - 1].year }.map {
      Section(
        start: sections[$0].start, title: sections[$0].year.map(String.init) ?? sections[$0].title,
        year: sections[$0].year)
    }
  }

  /// The place in `sections` of the one that holds a picture.
  func section(of index: Int) -> Int? { sections.lastIndex { $0.start <= index } }
}

/// Where each picture went from one snapshot to the next.
struct Renumbering {
  let old: Snapshot
  let new: Snapshot

  /// Nil for a picture that is gone.
  subscript(index: Int) -> Int? {
    old.indices.contains(index) ? new.index(of: old.ids[index]) : nil
  }

  /// The new index of a picture, or of the first after it that is left, or else of the last before.
  func nearest(to index: Int) -> Int? {
    let split: Int = index.clamped(to: 0...old.count)
    return ((split..<old.count).first { self[$0] != nil } ?? (0..<split).last { self[$0] != nil })
      .flatMap { self[$0] }
  }
}
