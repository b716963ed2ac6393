import Glibc
import Testing

@testable import Gallery

/// WCAG's least contrast for small text is 4.5 to 1.
@Test(arguments: Appearance.allCases) func inkIsLegibleOnEveryGround(appearance: Appearance) {
  func luminance(_ color: Color) -> Double {
    zip([16, 8, 0], [0.2126, 0.7152, 0.0722]).reduce(0) { sum, channel in
      let level = Double(color.rgb >> UInt32(channel.0) & 0xFF) / 255
      return sum + channel.1
        * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4))
    }
  }
  let theme: Theme = appearance == .dark ? .dark : .light
  for ink in [theme.text, theme.secondaryText, theme.warning] {
    for ground in [theme.ground, theme.bar, theme.sheet, theme.surface, theme.page] {
      let (one, other) = (luminance(ink) + 0.05, luminance(ground) + 0.05)
      #expect(max(one / other, other / one) >= 4.5, "\(ink) on \(ground)")
    }
  }
}
