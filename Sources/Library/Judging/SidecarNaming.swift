/// Whose way new sidecars are named: `NAME.EXT.xmp`, or `NAME.xmp`.
package enum SidecarNaming: String, CaseIterable, Sendable {
  case darktable, lightroom
}
