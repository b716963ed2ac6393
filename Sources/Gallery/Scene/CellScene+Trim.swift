import Layout
import Model

/// What goes with a cell's picture: its card, its title, its badge.
extension CellScene {
  func cardDrawables(_ index: Int, offset: Pose) -> [Drawable] {
    let card: Pose = (Pose(frame: grid.cellFrame(of: index), lift: 0) + offset).limited()
    let caption: Asset = factTable.captioned(index, in: snapshot)
    let top: Double = card.frame.maxY - CellStyle.cardCaptionHeight
    // Text is cut to the resting width, so that a reflow doesn't set it anew on every frame.
    let width: Double = grid.layout.cellSize.width - 20
    func line(_ text: String?, _ style: TextStyle, _ color: Color, y: Double) -> Drawable {
      let frame = Rect(x: card.frame.x + 10, y: top + y, width: width, height: 20)
      return .label(Label(text ?? "", style, color.opacity(card.opacity), in: frame))
    }
    return [
      .fill(Shape(card.frame, radius: CellStyle.cardRadius), theme.surface.opacity(card.opacity)),
      line(caption.name, .captionTitle, theme.text, y: 2),
      line(caption.subtitle, .caption, theme.secondaryText, y: 21),
      line(caption.date, .caption, theme.secondaryText.opacity(0.85), y: 40),
    ]
  }

  /// The title over the foot of a row or of a folder's tile.
  func titleDrawables(_ index: Int, at pose: Pose) -> [Drawable] {
    let opacity: Double = pose.opacity * (1 - 4 * pose.lift).clamped(to: 0...1)
    let isFolder: Bool = snapshot.isFolder(index)
    guard opacity > 0, isFolder || failure(of: index) == nil else { return [] }
    let caption: Asset = factTable.captioned(index, in: snapshot)
    let size: Size = grid.layout.cellSize
    let depth: Double = min(size.height, grid.style == .row ? 140 : 90)
    let shade = Rect(x: 0, y: size.height - depth, width: size.width, height: depth)
    var content: [Drawable] = [.shade(Shape(shade), .black.opacity(0.8), fromTop: false)]
    if grid.style == .row {
      var line = Rect(x: 18, y: size.height - 34, width: size.width - 36, height: 20)
      if let subtitle = caption.subtitle {
        content.append(.label(Label(subtitle, .subhead, .white.opacity(0.85), in: line)))
        line.y -= 24
      }
      content.append(.label(Label(caption.name, .heading, .white, in: line)))
    } else {
      let line = Rect(x: 32, y: size.height - 28, width: size.width - 38, height: 20)
      content += [
        .icon(.folder, Rect(x: 9, y: line.y + 1, width: 18, height: 18), .white),
        .label(Label(caption.name, .captionTitle, .white, in: line)),
      ]
    }
    return [.group(pose.shape, size: size, opacity: opacity, content)]
  }

  /// A folder shows its cover, over an icon that stands for it if it has none.
  func folderDrawables(_ index: Int, at pose: Pose) -> [Drawable] {
    let side: Double = (min(grid.layout.cellSize.width, grid.layout.cellSize.height) / 3).rounded()
    let icon: Rect = pose.frame.inset(by: min(pose.width, pose.height) / 3).fit(
      Size(width: 1, height: 1))
    let cover = PictureLayer(
      id: snapshot.ids[index], shape: pose.shape, opacity: pose.opacity,
      placeholder: theme.well.opacity(0))
    return [
      .fill(pose.shape, theme.well.opacity(pose.opacity)),
      .group(
        Shape(icon), size: Size(width: side, height: side), opacity: pose.opacity,
        [
          .icon(
            .folder, Rect(x: 0, y: 0, width: side, height: side), theme.secondaryText.opacity(0.6))
        ]),
      .picture(cover),
    ]
  }

  func badgeDrawables(_ index: Int, at pose: Pose) -> [Drawable] {
    let isMarked: Bool = snapshot.isMarked(index)
    guard isMarked || (isSelecting && !snapshot.isFolder(index)) else { return [] }
    let center = Point(x: pose.frame.maxX - 18, y: pose.frame.y + 18)
    let opacity: Double = pose.opacity * (1 - 4 * pose.lift).clamped(to: 0...1)
    let shadow = Rect(center: center, size: Size(width: 26, height: 26))
    return [.fill(Shape(capsule: shadow), .black.opacity(0.25 * opacity))]
      + ButtonScene(theme: theme).markDrawables(
        at: center, isOn: isMarked, ring: .white, opacity: opacity)
  }

  func drawables(of departures: Departures, aloft: Bool) -> [Drawable] {
    departures.all.filter { $0.isAloft == aloft }.map {
      let pose: Pose = $0.pose.value.limited()
      return .picture(
        PictureLayer(
          id: $0.id, shape: pose.shape, opacity: pose.opacity, placeholder: theme.surface,
          usesFullPicture: pose.lift > 0, showsTransparency: snapshot.style.hasBacking))
    }
  }
}
