import Glibc

/// What the other threads of this process, and those of some others, are doing at one moment.
package struct ProcessActivity {
  /// Whether any of them is running, or waiting only for a processor.
  package private(set) var isRunnable: Bool = false
  /// Seconds of processor time that they have had.
  package private(set) var processorTime: Double = 0

  package init(including others: [Int32]) {
    let caller: FilePath? = FilePath("/proc/thread-self").linkTarget?.lastComponent
    for process in [getpid()] + others {
      let threads = FilePath("/proc/\(process)/task")
      OpenFolder(threads)?.forEachEntry { name, _ in
        guard name.first?.isASCIIDigit == true, Array(name) != caller?.bytes else { return }
        add(threads.appending(name).appending("stat"))
      }
    }
  }

  private mutating func add(_ status: FilePath) {
    let descriptor: Int32 = status.withCString { open($0, O_RDONLY | O_CLOEXEC) }
    guard descriptor >= 0 else { return }
    defer { close(descriptor) }
    let line = [UInt8](unsafeUninitializedCapacity: 1024) {
      $1 = max(0, read(descriptor, $0.baseAddress, $0.count))
    }
    // After the bracketed name come the state, ten other fields, and the user and system times.
    let fields: [Substring] = String(
      decoding: line[(line.lastIndex(of: UInt8(ascii: ")")) ?? 0)...].dropFirst(), as: UTF8.self
    ).split(separator: " ")
    guard fields.count > 12 else { return }
    if fields[0] == "R" { isRunnable = true }
    processorTime +=
      fields[11...12].compactMap { Double($0) }.reduce(0, +) / Double(sysconf(Int32(_SC_CLK_TCK)))
  }
}
