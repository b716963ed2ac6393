// swift-tools-version: 6.0
import PackageDescription

// Loading the Swift runtime as shared libraries would add to every start.
let staticRuntime: LinkerSetting = .unsafeFlags(["-static-stdlib"], .when(configuration: .release))

let package: Package = Package(
  name: "Fluidview",
  products: [
    .executable(name: "fluidview", targets: ["App"]),
    .executable(name: "fluidview-decoder", targets: ["Decoder"]),
    .executable(name: "fluidview-jpeg", targets: ["JPEGDecoder"]),
    .executable(name: "fluidview-player", targets: ["Player"]),
    .library(name: "Animation", targets: ["Animation"]),
    .library(name: "Layout", targets: ["Layout"]),
  ],
  targets: [
    .target(name: "Animation"),
    .target(name: "Layout"),
    .target(name: "Posix", dependencies: ["CLinux"]),
    .target(name: "Model", dependencies: ["Layout", "Posix"]),
    .target(name: "Gallery", dependencies: ["Animation", "Layout", "Model", "Posix"]),
    .target(name: "Imaging", dependencies: ["Posix", "CImaging"]),
    .target(name: "Helpers", dependencies: ["Imaging", "Posix", "CLinux"]),
    .target(
      name: "Decoding", dependencies: ["Imaging", "Posix", "CDecoding", "CGLib", "CLinux", "CZlib"]),
    .target(name: "Drawing", dependencies: ["Imaging", "Posix", "CCairo", "CWebPMux"]),
    .target(name: "Samples", dependencies: ["Drawing", "Imaging", "Layout", "Model", "Posix"]),
    .target(name: "Web", dependencies: ["Posix", "CCurl", "CGLib", "CImaging"]),
    .target(
      name: "Library",
      dependencies: [
        "Helpers", "Imaging", "Model", "Posix", "Web", "CExpat", "CGIO", "CGLib", "CJansson",
        "CLinux",
        "CSQLite",
      ]),
    .target(
      name: "Media",
      dependencies: [
        "Helpers", "Imaging", "Layout", "Model", "Posix", "Samples", "Web", "CImaging", "CLinux",
      ]),
    .target(
      name: "Rendering",
      dependencies: [
        "Drawing", "Gallery", "Imaging", "Layout", "Media", "Model", "CCairo",
        "CFontconfig", "CFriBidi", "CGLib", "CImaging", "CSDL2",
      ]),
    .executableTarget(
      name: "App",
      dependencies: [
        "Drawing", "Gallery", "Helpers", "Imaging", "Layout", "Library", "Media", "Model", "Posix",
        "Rendering", "Samples", "Web", "CArguments", "CClipboard", "CDesktop", "CDevices", "CGLib",
        "CImaging",
        "CLinux", "CSDL2", "CWayland", "CX11",
      ],
      resources: [.embedInCode("Window/WindowIcon.bmp")],
      linkerSettings: [staticRuntime]),
    .executableTarget(
      name: "JPEGDecoder", dependencies: ["Decoding", "Imaging"], linkerSettings: [staticRuntime]),
    .executableTarget(
      name: "Decoder",
      dependencies: ["Decoding", "Imaging", "Posix", "CCodecs", "CExempi", "CGLib"]),
    .executableTarget(
      name: "Player", dependencies: ["Decoding", "Imaging", "Posix", "CPlayer"],
      linkerSettings: [staticRuntime]),

    // Pixel loops are optimised in debug builds too, which keeps the tests quick.
    .target(
      name: "CImaging", cSettings: [.unsafeFlags(["-O3"])],
      linkerSettings: [.linkedLibrary("m")]),
    .target(
      name: "CDecoding", dependencies: ["CImaging"], cSettings: [.unsafeFlags(["-O3"])],
      linkerSettings: ["jpeg", "lcms2", "seccomp"].map { .linkedLibrary($0) }),
    // pkg-config's flags for these libraries include some that SwiftPM warns about.
    .target(
      name: "CCodecs", dependencies: ["CDecoding", "CImaging", "CGLib"],
      cSettings: [
        .unsafeFlags(
          ["-O2"] + ["cairo", "gdk-pixbuf-2.0", "librsvg-2.0"].map { "-I/usr/include/\($0)" })
      ],
      linkerSettings: [
        "vips", "avif", "gif", "heif", "jxl", "jxl_threads", "png", "raw_r", "webp", "webpdemux",
        "rsvg-2", "cairo",
        "gdk_pixbuf-2.0", "gio-2.0", "gobject-2.0",
      ].map { .linkedLibrary($0) }),
    .target(
      name: "CPlayer", dependencies: ["CDecoding"], cSettings: [.unsafeFlags(["-O3"])],
      linkerSettings: ["avformat", "avcodec", "avutil", "swresample", "swscale"].map {
        .linkedLibrary($0)
      }),
    .target(name: "CArguments"),
    .target(name: "CClipboard"),
    .target(name: "CDevices"),
    .target(name: "CWayland"),
    .target(name: "CX11"),
    // Only the headers: these libraries are opened where a desktop has a use for them.
    .target(
      name: "CDesktop", dependencies: ["CGLib"],
      cSettings: [.unsafeFlags(["atk-1.0", "at-spi2-atk/2.0"].map { "-I/usr/include/\($0)" })]),
    .systemLibrary(name: "CSDL2"),
    .systemLibrary(name: "CGLib", path: "Sources/SystemLibraries/CGLib", pkgConfig: "glib-2.0"),

    .systemLibrary(name: "CGIO", path: "Sources/SystemLibraries/CGIO", pkgConfig: "glib-2.0"),

    .target(name: "TestSupport", dependencies: ["Posix"], path: "Tests/TestSupport"),
    .executableTarget(
      name: "sandbox-probe", dependencies: ["CDecoding"], path: "Tests/SandboxProbe"),
    .testTarget(name: "AnimationTests", dependencies: ["Animation"]),
    .testTarget(name: "LayoutTests", dependencies: ["Layout"]),
    .testTarget(name: "GalleryTests", dependencies: ["Gallery", "TestSupport"]),
    .testTarget(name: "LibraryTests", dependencies: ["Decoding", "Library", "TestSupport"]),
    .testTarget(
      name: "MediaTests",
      dependencies: ["Decoding", "Library", "Media", "CDecoding", "CImaging", "TestSupport"]),
    .testTarget(name: "AppTests", dependencies: ["App", "Animation", "TestSupport"]),
  ]
    + [
      "CCairo", "CCurl", "CExempi", "CExpat", "CFontconfig", "CFriBidi", "CJansson", "CLinux",
      "CSQLite",
      "CWebPMux",
      "CZlib",
    ]
    .map {
      .systemLibrary(name: $0, path: "Sources/SystemLibraries/\($0)")
    },
  swiftLanguageModes: [.v6]
)

// For `make fuzz`. An executable can't import another, so the program becomes a library there.
if Context.environment["FLUIDVIEW_FUZZ"] != nil,
  let app = package.targets.first(where: { $0.name == "App" })
{
  package.products = []
  package.targets.removeAll { $0.isTest || $0 === app }
  package.targets += [
    .target(
      name: "App", dependencies: app.dependencies, exclude: ["main.swift"], resources: app.resources
    ),
    .executableTarget(
      name: "fuzz", dependencies: ["App", "Decoding"], path: "Tests/Fuzz",
      linkerSettings: [.unsafeFlags(["-sanitize=fuzzer,address", "-use-ld=lld"])]),
  ]
}
