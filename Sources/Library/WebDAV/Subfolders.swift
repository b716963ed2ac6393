/// What becomes of the subfolders of a folder on a server.
package enum Subfolders: Sendable {
  case tiles, flattened
  /// Flattened where it has no pictures of its own, which suits a slideshow.
  case flattenedIfAlone
}
