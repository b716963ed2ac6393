/// A value for each asset of one collection.
///
/// It is kept in pages, so that changing a copy costs one page and not the whole collection.
@usableFromInline package struct AssetTable<Value: Sendable>: Sendable {
  @inlinable static var pageLength: Int { 256 }

  @usableFromInline let blank: Value
  /// A page that was never written to is empty.
  @usableFromInline var pages: [[Value]] = []

  @inlinable package init(blank: Value) { self.blank = blank }

  /// With a value for each of the first `count` numbers, which are asked for in order.
  @inlinable package init(blank: Value, count: Int, value: (Int) -> Value) {
    self.blank = blank
    pages = stride(from: 0, to: count, by: Self.pageLength).map { start in
      (start..<start + Self.pageLength).map { $0 < count ? value($0) : blank }
    }
  }

  @inlinable package subscript(id: AssetID) -> Value {
    get {
      let (page, place) = id.number.quotientAndRemainder(dividingBy: Self.pageLength)
      return page < pages.count && !pages[page].isEmpty ? pages[page][place] : blank
    }
    set {
      let (page, place) = id.number.quotientAndRemainder(dividingBy: Self.pageLength)
      while pages.count <= page { pages.append([]) }
      if pages[page].isEmpty { pages[page] = Array(repeating: blank, count: Self.pageLength) }
      pages[page][place] = newValue
    }
  }
}
