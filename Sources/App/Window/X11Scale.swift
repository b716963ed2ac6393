import CX11
import Glibc

/// How large the user of an X11 desktop wants things to be.
///
/// Desktops state one wish in several places at once, so these are never multiplied.
struct X11Scale: Equatable {
  private static let plainDotsPerInch: Double = 96
  private static let factors: ClosedRange<Double> = 1...8

  /// `Xft.dpi`, which includes the window scale on GNOME and KDE.
  let dotsPerInch: Double?
  /// XSETTINGS' `Gdk/WindowScalingFactor`, which is all that Xfce sets.
  let windowScale: Int?

  /// Pixels to a point. `GDK_SCALE` decides, unless `GDK_DPI_SCALE` shows it to be only the whole
  /// part of a scale, as on KDE.
  func factor(gdkScale: String?, hasGDKTextScale: Bool) -> Double {
    let named: Double? = gdkScale.flatMap(Double.init).flatMap {
      Self.factors.contains($0) ? $0 : nil
    }
    if let named, !hasGDKTextScale { return named }
    // In eighths, so that a measured 98 dpi doesn't blur every line for nothing.
    let ofText: Double = ((dotsPerInch ?? 0) / Self.plainDotsPerInch * 8).rounded() / 8
    return [ofText, named ?? Double(windowScale ?? 1)].filter(Self.factors.contains).max() ?? 1
  }
}

extension X11Scale {
  /// From the text of the resource database, and the XSETTINGS manager's property.
  init(resources: [UInt8], settings: [UInt8]) {
    let key: [UInt8] = Array("Xft.dpi:".utf8)
    let line: ArraySlice<UInt8>? = resources.split(separator: UInt8(ascii: "\n")).last {
      $0.starts(with: key)
    }
    dotsPerInch = line.flatMap {
      Double(String(decoding: $0.dropFirst(key.count), as: UTF8.self).filter { !$0.isWhitespace })
    }
    windowScale = Self.integer(named: "Gdk/WindowScalingFactor", in: settings)
  }

  static func ofDisplay() -> X11Scale {
    let found: fv_x11_preferences = fv_x11_read_preferences()
    defer {
      free(found.resources)
      free(found.settings)
    }
    return X11Scale(
      resources: Array(UnsafeBufferPointer(start: found.resources, count: found.resources_count)),
      settings: Array(UnsafeBufferPointer(start: found.settings, count: found.settings_count)))
  }

  /// After 12 bytes, each setting has a type, a name, a serial number and a value, padded to fours.
  private static func integer(named name: String, in settings: [UInt8]) -> Int? {
    func number(at start: Int, size: Int) -> Int? {
      guard start + size <= settings.count else { return nil }
      let bytes: [UInt8] = Array(settings[start..<start + size])
      let isBigEndian: Bool = settings[0] != 0
      return (isBigEndian ? bytes : bytes.reversed()).reduce(0) { $0 << 8 | Int($1) }
    }
    func padded(_ count: Int) -> Int { (count + 3) / 4 * 4 }
    let (integerType, stringType): (UInt8, UInt8) = (0, 1)
    var start: Int = 12
    while let nameCount = number(at: start + 2, size: 2) {
      let valueStart: Int = start + 4 + padded(nameCount) + 4
      guard let value = number(at: valueStart, size: 4) else { break }
      switch settings[start] {
      case integerType:
        if settings[(start + 4)...].prefix(nameCount).elementsEqual(name.utf8) { return value }
        start = valueStart + 4
      case stringType: start = valueStart + 4 + padded(value)
      // A colour.
      default: start = valueStart + 8
      }
    }
    return nil
  }
}
