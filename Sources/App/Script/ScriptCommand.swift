import Gallery
import Layout
import Model
import Posix

/// One line of a script.
enum ScriptCommand: Equatable {
  enum Phase: String {
    case down, move, up
  }

  enum MouseButton: String {
    case right, back, forward
  }

  /// A finger lifts where it last was, so `up` has no point.
  case finger(Phase, id: Int, Point?)
  case tap(Point)
  case drag(from: Point, to: Point, seconds: Double)
  case pinch(center: Point, fromGap: Double, toGap: Double, seconds: Double)
  case mouse(Phase, Point, modifier: String?)
  case click(MouseButton, Point)
  case swipe(at: Point, by: Point, seconds: Double)
  case magnify(at: Point, by: Double, seconds: Double)
  case wheel(Point, control: Bool)
  case key(KeyChord)
  case command(Command)
  case type(String)
  case drop(FilePath)
  case resize(Size)
  case blur
  case wait(Double)
  case seek(Double)
  case clock(LocalTime)
  case settle
  case shot(FilePath)
  case record(FilePath)
  case stop
  case state

  private static let usages: [String: String] = [
    "down": "ID X Y", "move": "ID X Y", "up": "ID", "tap": "X Y", "drag": "X0 Y0 X1 Y1 SECONDS",
    "pinch": "X Y GAP0 GAP1 SECONDS", "mouse": "down|move|up X Y [ctrl|shift]", "type": "TEXT",
    "click": "right|back|forward X Y", "swipe": "X Y DX DY SECONDS",
    "magnify": "X Y FACTOR SECONDS, with a factor from 0.01 to 100",
    "drop": "PATH", "wheel": "DX DY [ctrl]",
    "key": "NAME", "do": "NAME", "resize": "W H, each from 64 to 16384", "blur": "nothing",
    "wait": "SECONDS", "seek": "SECONDS", "clock": "YYYY-MM-DDTHH:MM",
    "settle": "nothing", "shot": "FILE.png", "record": "FILE.webp", "stop": "nothing",
    "state": "nothing",
  ]

  /// Nil for a blank line or a comment.
  static func parse(_ line: [UInt8]) throws(Failure) -> ScriptCommand? {
    let words: [ArraySlice<UInt8>] = Array(
      line.split { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") }
        .prefix { $0.first != UInt8(ascii: "#") })
    guard let first = words.first else { return nil }
    let name = String(decoding: first, as: UTF8.self)
    guard let usage = usages[name] else {
      let hint: String =
        name.nearest(among: usages.keys.sorted()).map { " (did you mean \($0)?)" } ?? ""
      throw .misuse("unknown command '\(name.prefix(40))'\(hint)")
    }
    // A file's name, and some keys' names, have spaces in them.
    let rest: [UInt8] =
      words.count > 1 ? Array(line[words[1].startIndex..<words[words.count - 1].endIndex]) : []
    if !rest.isEmpty && !rest.contains(0), let command = try parse(name, rest: rest) {
      return command
    }
    let arguments: [String] = words.dropFirst().map { String(decoding: $0, as: UTF8.self) }
    guard let command = parse(name, arguments) else {
      throw .misuse("\(name) takes \(usage)")
    }
    return command
  }

  private static func parse(_ name: String, _ arguments: [String]) -> ScriptCommand? {
    // The bound keeps every later conversion and loop finite.
    let numbers: [Double] = arguments.compactMap { Double($0) }.filter { abs($0) <= 1e7 }
    func point(_ first: Int) -> Point { Point(x: numbers[first], y: numbers[first + 1]) }
    let id: Int? = arguments.first.flatMap { Int($0) }
    let isDuration: Bool = numbers.last ?? -1 >= 0
    let isGesture: Bool = isDuration && numbers.last ?? 0 <= 3600
    switch (name, arguments.count, numbers.count) {
    case ("down", 3, 3): return id.map { .finger(.down, id: $0, point(1)) }
    case ("move", 3, 3): return id.map { .finger(.move, id: $0, point(1)) }
    case ("up", 1, 1): return id.map { .finger(.up, id: $0, nil) }
    case ("tap", 2, 2): return .tap(point(0))
    case ("drag", 5, 5) where isGesture:
      return .drag(from: point(0), to: point(2), seconds: numbers[4])
    case ("pinch", 5, 5) where isGesture && min(numbers[2], numbers[3]) >= 0:
      return .pinch(center: point(0), fromGap: numbers[2], toGap: numbers[3], seconds: numbers[4])
    case ("mouse", 3, 2):
      return Phase(rawValue: arguments[0]).map { .mouse($0, point(0), modifier: nil) }
    case ("mouse", 4, 2) where ["ctrl", "shift"].contains(arguments[3]):
      return Phase(rawValue: arguments[0]).map { .mouse($0, point(0), modifier: arguments[3]) }
    case ("click", 3, 2): return MouseButton(rawValue: arguments[0]).map { .click($0, point(0)) }
    case ("swipe", 5, 5) where isGesture:
      return .swipe(at: point(0), by: point(2), seconds: numbers[4])
    case ("magnify", 4, 4) where isGesture && (0.01...100).contains(numbers[2]):
      return .magnify(at: point(0), by: numbers[2], seconds: numbers[3])
    case ("wheel", 2, 2): return .wheel(point(0), control: false)
    case ("wheel", 3, 2) where arguments[2] == "ctrl": return .wheel(point(0), control: true)
    case ("resize", 2, 2) where numbers.allSatisfy { Options.sideRange.contains(Int($0)) }:
      return .resize(Size(width: numbers[0], height: numbers[1]))
    case ("wait", 1, 1) where isDuration: return .wait(numbers[0])
    case ("seek", 1, 1) where isDuration: return .seek(numbers[0])
    case ("clock", 1, 0):
      return LocalTime(text: arguments[0].utf8).flatMap {
        let isExact: Bool = [arguments[0], arguments[0] + ":00"].contains($0.isoText)
        return isExact && $0.isOnCalendar ? .clock($0) : nil
      }
    case ("stop", 0, 0): return .stop
    case ("blur", 0, 0): return .blur
    case ("settle", 0, 0): return .settle
    case ("state", 0, 0): return .state
    default: return nil
    }
  }

  private static func parse(_ name: String, rest: [UInt8]) throws(Failure) -> ScriptCommand? {
    let text = String(decoding: rest, as: UTF8.self)
    switch name {
    case "shot": return .shot(FilePath(bytes: rest))
    case "record": return .record(FilePath(bytes: rest))
    case "drop": return .drop(FilePath(bytes: rest))
    case "type": return .type(text)
    case "key":
      guard let chord = KeyChord(name: text) else { throw .unknownKey(text) }
      return .key(chord)
    case "do":
      guard let command = Command(rawValue: text) else {
        throw .unknownCommand(text)
      }
      return .command(command)
    default: return nil
    }
  }
}
