import Foundation

struct XServerError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// An Xorg with a screen in memory, and input devices that are each driven through a socket.
final class HeadlessXServer {
  /// The case is the device's name, and the value is the driver's for its type.
  enum Device: String {
    case touchscreen = "Touch"
    case trackpad = "PointerGesture"
    case mouse = "Pointer"
  }

  static let executable = "/usr/lib/xorg/Xorg"
  static let drivers = [
    "/usr/lib/xorg/modules/drivers/dummy_drv.so", "/usr/lib/xorg/modules/input/inputtest_drv.so",
  ]
  /// Seconds to wait for anything, generous for a loaded machine.
  static let patience = 30.0

  private let folder: URL
  private let process = Process()

  init(width: Int, height: Int, devices: [Device] = [.touchscreen]) throws {
    // Not the temporary folder of the environment: a socket's path must be short.
    folder = URL(fileURLWithPath: "/tmp/fluidview-x-\(UUID().uuidString)")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false)
    try configuration(width: width, height: height, devices: devices)
      .write(toFile: path("xorg"), atomically: false, encoding: .utf8)
    process.setCommand([
      Self.executable, "-config", path("xorg"), "-configdir", folder.path,
      "-logfile", path("log"), "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-nocursor",
      "-novtswitch", "-sharevts",
    ])
    process.standardInput = FileHandle.nullDevice
    process.standardOutput = try newFile("display")
    process.standardError = try newFile("errors")
    try process.run()
  }

  deinit { stop() }

  /// The server waits for each device's client in turn, in the order that they were given.
  func connect(to device: Device) throws -> InputTestDevice {
    let client = try wait(for: "the socket of the \(device)") {
      InputTestDevice(socketPath: path("\(device)"))
    }
    try client.agreeOnVersion()
    return client
  }

  /// Such as ":1". The server picks a free one, once every device has its client.
  func waitForDisplay() throws -> String {
    try wait(for: "a display") {
      let line = contents(of: "display")
      return line.hasSuffix("\n") ? ":" + line.dropLast() : nil
    }
  }

  /// Polls until `attempt` gives a value. Throws if the server ends or patience runs out.
  func wait<Value>(for subject: String, attempt: () throws -> Value?) throws -> Value {
    let deadline = Date(timeIntervalSinceNow: Self.patience)
    while process.isRunning, Date() < deadline {
      if let value = try attempt() { return value }
      Thread.sleep(forTimeInterval: 0.02)
    }
    throw XServerError("Gave up waiting for \(subject). Xorg said:\n\(contents(of: "errors"))")
  }

  func stop() {
    if process.isRunning { process.terminate() }
    process.awaitEnd()
    try? FileManager.default.removeItem(at: folder)
  }

  private func path(_ name: String) -> String { folder.appendingPathComponent(name).path }

  private func contents(of name: String) -> String {
    (try? String(contentsOfFile: path(name), encoding: .utf8)) ?? ""
  }

  private func newFile(_ name: String) throws -> FileHandle {
    let url = folder.appendingPathComponent(name)
    try Data().write(to: url)
    return try FileHandle(forWritingTo: url)
  }

  private func configuration(width: Int, height: Int, devices: [Device]) -> String {
    // A total of width + 160 would be taken for reduced blanking, and the mode refused.
    let horizontal = [0, 48, 80, 200].map { width + $0 }
    let vertical = [0, 3, 9, 30].map { height + $0 }
    let megahertz = Double(horizontal[3] * vertical[3] * 60) / 1e6
    let timings = (horizontal + vertical).map(String.init).joined(separator: " ")
    let inputs = devices.map {
      """
      Section "InputDevice"
        Identifier "\($0)"
        Driver "inputtest"
        Option "DeviceType" "\($0.rawValue)"
        Option "TouchCount" "10"
        Option "SocketPath" "\(path("\($0)"))"
      EndSection
      """
    }
    return """
      Section "ServerFlags"
        Option "AutoAddDevices" "false"
        Option "AutoAddGPU" "false"
      EndSection
      Section "Device"
        Identifier "card"
        Driver "dummy"
        VideoRam 65536
        DacSpeed 1000
      EndSection
      Section "Monitor"
        Identifier "monitor"
        HorizSync 1-1000
        VertRefresh 1-200
        Modeline "mode" \(megahertz) \(timings)
      EndSection
      Section "Screen"
        Identifier "screen"
        Device "card"
        Monitor "monitor"
        DefaultDepth 24
        SubSection "Display"
          Depth 24
          Modes "mode"
          Virtual \(width) \(height)
        EndSubSection
      EndSection
      \(inputs.joined(separator: "\n"))
      Section "ServerLayout"
        Identifier "layout"
        Screen "screen"
        \(devices.map { "InputDevice \"\($0)\"" }.joined(separator: "\n"))
      EndSection

      """
  }
}
