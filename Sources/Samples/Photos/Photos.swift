extension Artwork {
  /// In an order that keeps like subjects and colours apart at both 3 and 8 columns.
  static let photos: [Artwork] = [
    Artwork("Ridges at Dawn", .landscape) { $0.ridges(.dawn) },
    Artwork("Glacier Lake", .classic) { $0.alpineLake(.noon, snow: .white) },
    Artwork("Red Dunes", .landscape) {
      $0.dunes(.noon, sand: [0xFFB866, 0xF07F3A, 0xA83E2C, 0x6B2430])
    },
    Artwork("Northern Lights", .landscape) { $0.aurora(curtain: [0x8A4DFF, 0x22D9B0, 0x8CFFB0]) },
    Artwork("Morning Ascent", .portrait) { $0.balloons(.peach) },
    Artwork("Dahlia", .square) {
      $0.bloom(
        [0xFFE3D0, 0xFF8A80, 0xE0356B, 0x6B0F45], ground: 0x1C0F26, petals: 150, radius: 485)
    },
    Artwork("Fog in the Pines", .upright) { $0.fogForest(.mist) },
    Artwork("Sailing Home", .wide) { $0.openSea(.gold) },

    Artwork("Low Tide", .classic) { $0.beach(tilt: -0.35) },
    Artwork("Giraffes at Sundown", .landscape) { $0.savanna() },
    Artwork("Night Watch", .upright) { $0.lighthouse(.night) },
    Artwork("Autumn Birches", .landscape) {
      $0.birches(air: [0xFFEDB8, 0xF2AE4E, 0x8A3A1E], leaves: [0xE8701F, 0xFFB92E, 0xC9421F])
    },
    Artwork("Harbour Lights", .wide) { $0.skyline(.dusk) },
    Artwork("Cypress Hills", .panorama) {
      $0.rollingHills(.noon, fields: [0xE6E27A, 0x9CC452, 0x3F8F4A, 0x1B5540])
    },
    Artwork("Slot Canyon", .portrait) {
      $0.slotCanyon(stone: [0xFFE2A0, 0xFFA04A, 0xE0552F, 0x8F2545, 0x351238])
    },
    Artwork("Blossom Season", .classic) { $0.volcano() },

    Artwork("Ringed World", .wide) {
      $0.ringedPlanet(bands: [0xFFF0D2, 0xF2B880, 0xB8664D], nebula: 0x6A3FD0)
    },
    Artwork("Poppies", .landscape) {
      $0.meadow(.noon, petals: [0xFF5A3C, 0xE82A26, 0x8F0F22], count: 4, heart: 0x241426)
    },
    Artwork("Rose Arcade", .upright) {
      $0.arcade(.peach, plaster: [0xFFD2B0, 0xF7937F, 0xD1566B, 0x8A3560])
    },
    Artwork("Koi Pond", .classic) { $0.koiPond() },
    Artwork("Quarter Turns", .square) {
      $0.tiles([0x16324F, 0xF4E9D4, 0xE4572E, 0x2A8C8A, 0xF5B335])
    },
    Artwork("Lavender Rows", .landscape) { $0.flowerRows(.dawn, crops: [0x8F63E0, 0x7B56D1]) },
    Artwork("Drifters", .portrait) { $0.jellyfish([0xB07CFF, 0xFF7AC0, 0xFFE0C8]) },
    Artwork("Open Road", .wide) {
      $0.mesas(.noon, rock: [0xF5A862, 0xD9663A, 0x9C3D30, 0x4F2233])
    },

    Artwork("Blue Silk", .wide) {
      $0.silk([0xE0FAFF, 0x5CD0F2, 0x2479E0, 0x2A2FA8, 0x120F45], slope: -0.25)
    },
    Artwork("Palm Shore", .upright) { $0.palmShore(.dusk) },
    Artwork("Green Valley", .panorama) { $0.ridges(.mist) },
    Artwork("Alpenglow", .landscape) { $0.alpineLake(.dawn, snow: 0xFFD9C7) },
    Artwork("Moonlit Crossing", .portrait) { $0.openSea(.night) },
    Artwork("Ember Woods", .landscape) { $0.fogForest(.ember) },
    Artwork("Succulent", .classic) {
      $0.bloom([0xF2DCD9, 0x9AD6BC, 0x3A9188, 0x0F3D47], ground: 0x0A222B, petals: 70, radius: 800)
    },
    Artwork("Star Trails", .landscape) { $0.starTrails() },

    Artwork("Tulip Fields", .wide) {
      $0.flowerRows(.peach, crops: [0xF0384A, 0xFFC72E, 0xFF85B0, 0xFF7A2E])
    },
    Artwork("Headland", .landscape) { $0.lighthouse(.noon) },
    Artwork("Threads", .wide) { $0.threads([0x2EE6F0, 0x6A6CFF, 0xFF4FA8, 0xFFC25C]) },
    Artwork("Spring Grove", .upright) {
      $0.birches(air: [0xF5FAD2, 0x9CCF85, 0x1F6142], leaves: [0x5CAD45, 0xA8D648, 0x2F8A4A])
    },
    Artwork("Apricot Silk", .portrait) {
      $0.silk([0xFFF0C9, 0xFFB066, 0xF7586B, 0x9C2A80, 0x33145C], slope: 0.45)
    },
    Artwork("Desert Night", .panorama) {
      $0.dunes(.night, sand: [0xA8B8E8, 0x5C6FB8, 0x28306E, 0x151A45])
    },
    Artwork("Winter Flight", .landscape) { $0.balloons(.frost) },
    Artwork("Summer Meadow", .upright) {
      $0.meadow(.peach, petals: [0xFFD83D, 0xFFB31F, 0xC9650F], count: 14, heart: 0x4A2A18)
    },

    Artwork("Polar Camp", .portrait) { $0.aurora(curtain: [0x5A4DFF, 0xE04FC8, 0x6BFFD0]) },
    Artwork("Afterglow", .square) { $0.ridges(.ember) },
    Artwork("First Frost", .wide) { $0.fogForest(.frost) },
    Artwork("Moon over the Mesas", .classic) {
      $0.mesas(.night, rock: [0x8A78B8, 0x5A4A8F, 0x352C66, 0x17153A])
    },
    Artwork("Island Morning", .landscape) { $0.palmShore(.peach) },
    Artwork("Golden City", .panorama) { $0.skyline(.gold) },
    Artwork("Ice Giant", .square) {
      $0.ringedPlanet(bands: [0xE0FFFA, 0x62C9E0, 0x2A5CB8], nebula: 0x14809C)
    },
    Artwork("Harvest", .classic) {
      $0.rollingHills(.peach, fields: [0xFFE29A, 0xF2B14E, 0xC9702F, 0x6B3A2A])
    },
  ]
}
