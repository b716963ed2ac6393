import Layout
import Model

/// What goes with a cell's picture: its card, its title, its badge.
extension CellScene {
  func cardDrawables(_ index: Int, offset: Pose) -> [Drawable] {
    let card: Pose = (Pose(frame: grid.cellFrame(of: index), lift: 0) + offset).limited()
    let caption: Asset = factTable.captioned(index, in: snapshot)
    let top: Double = card.frame.maxY - CellStyle.cardCaptionHeight
    // Text is cut to the resting width, so that a reflow doesn't set it anew on every frame.
    let resting: Double = grid.layout.cellSize.width
    let width: Double = resting - 20 - (max(0, resting - card.width - 8) / 32).rounded(.up) * 32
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

  /// The title over the foot of a row.
  func titleDrawables(_ index: Int, at pose: Pose) -> [Drawable] {
    let opacity: Double = pose.trimOpacity
    let isFolder: Bool = snapshot.isFolder(index)
    guard opacity > 0, isFolder || failure(of: index) == nil else { return [] }
    let caption: Asset = factTable.captioned(index, in: snapshot)
    let size: Size = grid.layout.cellSize
    let depth: Double = min(size.height, 140)
    let shade = Rect(x: 0, y: size.height - depth, width: size.width, height: depth)
    var content: [Drawable] = [.shade(Shape(shade), .black.opacity(0.8))]
    var line = Rect(x: 18, y: size.height - 34, width: size.width - 36, height: 20)
    if let subtitle = caption.subtitle {
      content.append(.label(Label(subtitle, .subhead, .white.opacity(0.85), in: line)))
      line.y -= 24
    }
    content.append(.label(Label(caption.name, .heading, .white, in: line)))
    return [.group(pose.shape, size: size, opacity: opacity, content)]
  }

  /// A folder in the grid: its cover on a stack of pages, over its name and its count.
  func albumDrawables(_ index: Int, at pose: Pose) -> [Drawable] {
    let album = Album(in: pose)
    var drawables: [Drawable] = album.pages.enumerated().map { depth, page in
      .fill(page, theme.secondaryText.opacity((depth == 0 ? 0.22 : 0.42) * pose.opacity))
    }
    drawables += folderDrawables(index, at: album.cover)
    // Text is set at the resting size and stretched, so that motion doesn't set it anew.
    let size: Size = grid.layout.frame(of: index).size
    let resting = Album(in: Pose(frame: Rect(size: size), lift: 0))
    let count: String =
      snapshot.attributes.pictureCounts[snapshot.ids[index]]?.counting("picture") ?? ""
    var labels: [Drawable] = [
      .label(
        Label(
          snapshot[index].name, resting.countLine == nil ? .caption : .captionTitle, theme.text,
          in: resting.nameLine))
    ]
    if let line = resting.countLine {
      labels.append(.label(Label(count, .caption, theme.secondaryText, in: line)))
    }
    return drawables + [.group(pose.shape, size: size, opacity: pose.opacity, labels)]
  }

  /// A folder shows its cover, over an icon that stands for it if it has none.
  func folderDrawables(_ index: Int, at pose: Pose) -> [Drawable] {
    let side: Double = (min(grid.layout.cellSize.width, grid.layout.cellSize.height) / 3).rounded()
    let icon: Rect = pose.frame.inset(by: min(pose.width, pose.height) / 3).fit(
      Size(width: 1, height: 1))
    let cover = PictureLayer(
      id: snapshot.ids[index], shape: pose.shape, opacity: pose.opacity,
      placeholder: theme.well.opacity(0), edge: pictureEdge)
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
    let opacity: Double = pose.trimOpacity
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
          usesFullPicture: pose.lift > 0, showsTransparency: snapshot.style.hasBacking,
          turns: $0.turns))
    }
  }
}
