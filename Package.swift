// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Fluidview",
  products: [
    .executable(name: "fluidview", targets: ["App"]),
    .executable(name: "fluidview-decoder", targets: ["Decoder"]),
    .library(name: "Animation", targets: ["Animation"]),
    .library(name: "Layout", targets: ["Layout"]),
  ],
  targets: [
    .target(name: "Animation"),
    .target(name: "Layout"),
    .target(name: "Gallery", dependencies: ["Animation", "Layout"]),
    .executableTarget(
      name: "App",
      dependencies: [
        "Gallery", "Layout", "Media", "CSDL2", "CCairo", "CImaging", "CFontconfig", "CFriBidi",
      ],
      resources: [.embedInCode("Window/WindowIcon.bmp")],
      // Loading the Swift runtime as shared libraries would add to every start.
      linkerSettings: [.unsafeFlags(["-static-stdlib"], .when(configuration: .release))]),
    .testTarget(name: "AnimationTests", dependencies: ["Animation"]),
    .testTarget(name: "LayoutTests", dependencies: ["Layout"]),
    .testTarget(name: "GalleryTests", dependencies: ["Gallery", "TestSupport"]),
    .testTarget(name: "AppTests", dependencies: ["App", "Animation", "TestSupport"]),
    .target(
      name: "Media",
      dependencies: ["CCairo", "CCurl", "CImaging", "CJansson", "CLinux", "CSQLite", "CWebPMux"]),
    .testTarget(name: "MediaTests", dependencies: ["Media", "CImaging", "TestSupport"]),
    .executableTarget(name: "Decoder", dependencies: ["Media", "CCodecs"]),
    // Pixel loops are optimised in debug builds too, which keeps the tests quick.
    .target(
      name: "CImaging", cSettings: [.unsafeFlags(["-O3"])],
      linkerSettings: ["jpeg", "lcms2", "m"].map { .linkedLibrary($0) }),
    // pkg-config's flags for these libraries include some that SwiftPM warns about.
    .target(
      name: "CCodecs", dependencies: ["CImaging", "CGLib"],
      cSettings: [
        .unsafeFlags(
          ["-O2"] + ["cairo", "gdk-pixbuf-2.0", "librsvg-2.0"].map { "-I/usr/include/\($0)" })
      ],
      linkerSettings: [
        "vips", "avif", "gif", "heif", "png", "webp", "webpdemux", "rsvg-2", "cairo",
        "gdk_pixbuf-2.0", "gio-2.0", "gobject-2.0",
      ].map { .linkedLibrary($0) }),
    .systemLibrary(name: "CGLib", pkgConfig: "glib-2.0"),

    .systemLibrary(name: "CSDL2"),
    .systemLibrary(name: "CFontconfig"),
    .systemLibrary(name: "CFriBidi"),
    .systemLibrary(name: "CCairo"),
    .systemLibrary(name: "CCurl"),
    .systemLibrary(name: "CJansson"),
    .systemLibrary(name: "CLinux"),
    .systemLibrary(name: "CSQLite"),
    .systemLibrary(name: "CWebPMux"),

    .target(name: "TestSupport", path: "Tests/TestSupport"),
  ],
  swiftLanguageModes: [.v6]
)
