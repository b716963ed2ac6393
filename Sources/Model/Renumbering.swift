/// Where each picture went when the collection changed.
package struct Renumbering {
  private let newIndexOfOld: [Int32]

  /// -1 for a picture that is gone.
  package init(_ newIndexOfOld: [Int32]) { self.newIndexOfOld = newIndexOfOld }

  package subscript(old: Int) -> Int? {
    newIndexOfOld.indices.contains(old) && newIndexOfOld[old] >= 0 ? Int(newIndexOfOld[old]) : nil
  }

  /// The index under which a picture is still drawn while it fades from the window.
  package static func departed(_ old: Int) -> Int { -1 - old }

  /// The new index of `old`, or of the first after it that is left, or else of the last before.
  package func nearest(to old: Int) -> Int? {
    let split: Int = min(max(old, 0), newIndexOfOld.count)
    return (newIndexOfOld[split...].first { $0 >= 0 } ?? newIndexOfOld[..<split].last { $0 >= 0 })
      .map(Int.init)
  }
}
