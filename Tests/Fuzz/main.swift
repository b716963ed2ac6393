// fuzz TARGET FOLDER [libFuzzer's options and more folders]: adds the target's seeds to the folder,
// and fuzzes from there. With a file in place of the folder, it runs that one input.
import Glibc
import Posix

struct FuzzTarget: Sendable {
  var seeds: [[UInt8]] = []
  /// Traps when something that must hold doesn't.
  let run: @Sendable ([UInt8]) -> Void

  static let all: [String: FuzzTarget] = [
    "messages": messages, "pictures": pictures, "text": text, "feeds": feeds, "commands": commands,
    "stored": stored, "listings": listings, "scans": scans,
  ]
  static let chosen: FuzzTarget? = CommandLine.argc > 2 ? all[CommandLine.arguments[1]] : nil
}

typealias Arguments = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>
typealias Callback = @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32

@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ words: UnsafeMutablePointer<Arguments>,
  _ callback: Callback
) -> Int32

guard let target = FuzzTarget.chosen else {
  print("Usage: fuzz \(FuzzTarget.all.keys.sorted().joined(separator: "|")) FOLDER [OPTION]...")
  exit(2)
}
for (number, seed) in target.seeds.enumerated() {
  guard let file = fopen("\(CommandLine.arguments[2])/seed-\(number)", "w") else { break }
  fwrite(seed, 1, seed.count, file)
  fclose(file)
}
var count: Int32 = CommandLine.argc - 1
var words: Arguments = CommandLine.unsafeArgv + 1
exit(
  runDriver(&count, &words) { bytes, length in
    FuzzTarget.chosen?.run(Array(UnsafeBufferPointer(start: bytes, count: length)))
    return 0
  })
