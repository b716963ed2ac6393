// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "Fluidview",
  products: [
    .library(name: "Animation", targets: ["Animation"]),
    .library(name: "Layout", targets: ["Layout"]),
  ],
  targets: [
    .target(name: "Animation"),
    .target(name: "Layout"),
    .target(name: "Media", dependencies: ["CCairo"]),

    .systemLibrary(name: "CSDL2"),
    .systemLibrary(name: "CFontconfig"),
    .systemLibrary(name: "CFriBidi"),
    .systemLibrary(name: "CCairo"),
  ],
  swiftLanguageModes: [.v6]
)
