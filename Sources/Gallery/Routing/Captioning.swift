import Model

/// The texts over a slide.
extension Gallery {
  var clockText: String? { settings.frame.showsClock ? now?.clockText : nil }

  /// Those of the slide that is showing, and then the time.
  var slideTexts: [String] {
    guard isPresenting, !isAsleep else { return [] }
    return slideParts.filter { !$0.isPrevious }.flatMap { captions(of: $0.index) }
      + [clockText].compactMap { $0 }
  }

  /// A part that the picture lacks is left out.
  func captions(of index: Int) -> [String] {
    guard !settings.frame.captions.isEmpty else { return [] }
    let (asset, details) = (snapshot[index], slideDetails[snapshot.ids[index]] ?? nil)
    let texts: [String?] = settings.frame.captions.map {
      switch $0 {
      case .date: details?.time?.dayText ?? details?.date
      case .title: asset.title ?? details?.title
      case .name: asset.primary.name
      case .folder: asset.primary.folderName
      }
    }
    return texts.compactMap { $0?.split(whereSeparator: \.isWhitespace).joined(separator: " ") }
      .filter { !$0.isEmpty }
  }

  /// Asks for the details of the slides that are showing or next, once their files are here.
  mutating func followCaptions() {
    guard !settings.frame.captions.isEmpty, isPresenting else { return }
    let next: [Int] = nextSlide.map { [$0] + [partner(for: $0).index].compactMap { $0 } } ?? []
    let ids: [AssetID] = (slideParts.map(\.index) + next).map { snapshot.ids[$0] }
    if slideDetails.keys.contains(where: { !ids.contains($0) }) {
      slideDetails = slideDetails.filter { ids.contains($0.key) }
    }
    for id in ids where slideDetails[id] == nil && loadedFacts(of: id).isReady {
      slideDetails[id] = .some(nil)
      send(.details(of: id))
    }
  }
}
