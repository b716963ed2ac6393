import Drawing

/// The light of one time of day, which any landscape can be drawn in.
struct Mood: Sendable {
  /// From the zenith to the horizon.
  let sky: [Ink]
  /// The sun's or moon's glow.
  let light: Ink
  /// From the farthest ground to the nearest.
  let land: [Ink]
  var isNight: Bool = false

  var haze: Ink { sky.blend(at: 1) }
  var shade: Ink { land.blend(at: 1) }

  static let dawn: Mood = Mood(
    sky: [0x5C63A8, 0xA982B8, 0xF5A3A0, 0xFFD9A8], light: 0xFFEFC4,
    land: [0xE9A5A6, 0xB278A3, 0x6C528F, 0x38336A, 0x17193A])
  static let gold: Mood = Mood(
    sky: [0x1D5C96, 0x8FA3B8, 0xFFC27D, 0xFF8F45], light: 0xFFE29A,
    land: [0xF29A62, 0xC26A5E, 0x3F4C7A, 0x16335C, 0x0A1A33])
  static let ember: Mood = Mood(
    sky: [0x6B1F55, 0xC93C54, 0xF7753F, 0xFFC15E], light: 0xFFE08A,
    land: [0xF2854C, 0xCF4A45, 0x8D2848, 0x4C173E, 0x1F0B26])
  static let dusk: Mood = Mood(
    sky: [0x151A52, 0x43338A, 0xB4509A, 0xFF9A7B], light: 0xFFC9A0,
    land: [0xB8609A, 0x73448E, 0x3E2E72, 0x201C4C, 0x0D0E29])
  static let night: Mood = Mood(
    sky: [0x07112E, 0x10285C, 0x1F5290, 0x5A9AC8], light: 0xCFE6FF,
    land: [0x3F78AE, 0x285590, 0x183868, 0x0E2145, 0x060E22], isNight: true)
  static let noon: Mood = Mood(
    sky: [0x1B6FC2, 0x4BA3E0, 0x9AD4F0, 0xE6F5F2], light: 0xFFFBE6,
    land: [0x9CC6DE, 0x5C9BB8, 0x2C7484, 0x14505A, 0x0A2E36])
  static let mist: Mood = Mood(
    sky: [0x6FAFAC, 0xA5D0BD, 0xDDEBCB, 0xFBF3D2], light: 0xFFFBE0,
    land: [0xB9D8BE, 0x74AC9C, 0x3B7F7A, 0x1A5156, 0x0A272F])
  static let frost: Mood = Mood(
    sky: [0x6F9BD1, 0xAFC2E6, 0xEED5E0, 0xFFE9DC], light: 0xFFF6EA,
    land: [0xC9CBE6, 0x92A5D2, 0x5C7BB2, 0x32508A, 0x182B55])
  static let peach: Mood = Mood(
    sky: [0x3FA0B0, 0x9CCBC0, 0xFBD9B0, 0xFFB08A], light: 0xFFF1CF,
    land: [0xF0AE92, 0xC98486, 0x6F7F92, 0x2A6678, 0x113A4C])
}
