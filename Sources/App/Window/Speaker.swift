import CSDL2
import Glibc
import Imaging
import Media
import Posix

/// The sound device, through SDL. It is opened for the first sound, and closed some time after the
/// last, since an open device keeps a thread and the hardware awake.
final class Speaker: SoundDevice {
  private struct State {
    var device: SDL_AudioDeviceID = 0
    var userCount: Int = 0
    /// Counts the closings, so that only the last one's timer acts.
    var closeCount: Int = 0
  }

  /// Takes a file, a line, a function, an error code, a format and its arguments.
  private typealias Reporter =
    @convention(c) (
      UnsafeRawPointer?, Int32, UnsafeRawPointer?, Int32, UnsafeRawPointer?, UnsafeRawPointer?
    ) -> Void
  private typealias ReporterSetter = @convention(c) (Reporter?) -> UnsafeRawPointer?

  /// For the calling thread alone. With no sound card, ALSA's own reporter prints a line for each
  /// step of its search.
  private static var setALSAReporter: ReporterSetter? {
    dlopen("libasound.so.2", RTLD_LAZY).flatMap { dlsym($0, "snd_lib_error_set_local") }
      .map { unsafeBitCast($0, to: ReporterSetter.self) }
  }

  /// Samples that the device takes at a time: 21 ms.
  private static let bufferLength: Int = 1024
  private static let lingerSeconds: Double = 10

  let latency: Int = Speaker.bufferLength
  private let state: Monitor<State> = Monitor(State())
  /// Held while SDL opens or closes the device, which can take long. It says whether SDL has sound.
  private let system: Monitor<Bool> = Monitor(false)

  func open() -> Bool {
    system.withLock { hasStarted in
      _ = Self.setALSAReporter?({ _, _, _, _, _, _ in })
      defer { _ = Self.setALSAReporter?(nil) }
      hasStarted = hasStarted || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
      var wanted = SDL_AudioSpec()
      (wanted.freq, wanted.format, wanted.channels) = (
        Int32(Sound.rate), SDL_AudioFormat(AUDIO_S16SYS), 2
      )
      wanted.samples = UInt16(Self.bufferLength)
      let opened: SDL_AudioDeviceID =
        device != 0 ? device : hasStarted ? SDL_OpenAudioDevice(nil, 0, &wanted, nil, 0) : 0
      guard opened != 0 else {
        Console.complainOnce("no sound: \(String(cString: SDL_GetError()))")
        return false
      }
      SDL_PauseAudioDevice(opened, 0)
      state.withLock { ($0.device, $0.userCount) = (opened, $0.userCount + 1) }
      return true
    }
  }

  func close() {
    let number: Int = state.withLock {
      ($0.userCount, $0.closeCount) = ($0.userCount - 1, $0.closeCount + 1)
      return $0.closeCount
    }
    BackgroundThread.start { [self] in
      Cancellation().sleep(seconds: Self.lingerSeconds)
      shut { $0.userCount == 0 && $0.closeCount == number }
    }
  }

  /// For the end of the run. A device that writes to a file has the last of it in a buffer.
  func shutDown() { if device != 0 { shut { _ in true } } }

  func add(_ bytes: ArraySlice<UInt8>) {
    state.withLock { state in
      _ = bytes.withUnsafeBytes { SDL_QueueAudio(state.device, $0.baseAddress, UInt32($0.count)) }
    }
  }

  func clear() { state.withLock { SDL_ClearQueuedAudio($0.device) } }

  var waitingCount: Int {
    state.withLock { Int(SDL_GetQueuedAudioSize($0.device)) } / Sound.bytesPerSample
  }

  private var device: SDL_AudioDeviceID { state.withLock { $0.device } }

  private func shut(if isDue: (State) -> Bool) {
    system.withLock { _ in
      let closing: SDL_AudioDeviceID = state.withLock {
        isDue($0) ? exchange(&$0.device, with: 0) : 0
      }
      if closing != 0 { SDL_CloseAudioDevice(closing) }
    }
  }
}
