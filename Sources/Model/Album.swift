/// An ordered collection of pictures. Items are made on demand, so a huge folder stays small.
package struct Album: Sendable {
  package let title: String
  package let count: Int
  private let item: @Sendable (Int) -> Item

  package init(title: String, count: Int, item: @escaping @Sendable (Int) -> Item) {
    self.title = title
    self.count = count
    self.item = item
  }

  package init(title: String, items: [Item]) {
    self.init(title: title, count: items.count) { items[$0] }
  }

  package subscript(index: Int) -> Item { item(index) }
}
