import Gallery
import Glibc
import Library
import Media
import Model
import Posix
import Rendering

/// From the command line to the end of the loop.
enum Launch {
  /// Seconds for which quitting waits on a disk that gets no further.
  private static let stallSeconds: Double = 5

  static func run(arguments: [[UInt8]]) throws(Failure) {
    // A reader that has gone, or a helper that has died, is seen as a failed write.
    signal(SIGPIPE, SIG_IGN)
    // Left ignored by a parent, this would discard the status that tells why a helper ended.
    signal(SIGCHLD, SIG_DFL)
    // Some compositors start their clients with SIGTERM blocked.
    var none = sigset_t()
    sigprocmask(SIG_SETMASK, &none, nil)
    Wording.current = .ofLocale()
    let options = try Options(arguments: arguments, defaultConfig: ConfigFile.usualPath)
    switch options.action {
    case .help: try Console.print(Help.text)
    case .version: try Console.print("fluidview \(Help.version)")
    case .generate(let file): try Console.print(file.text)
    case .index:
      var command = try IndexCommand(options)
      try command.run()
    case .show: try show(options)
    }
  }

  private static func show(_ given: Options) throws(Failure) {
    let script: ScriptReader? = try given.script.map(ScriptReader.init)
    VideoSystem.prepare()
    if given.demo == nil { DecodePool.warmUp() }
    // Fonts are found on their own thread while the folder is listed.
    let typesetter = Typesetter()
    let options: Options = try given.takingInput()
    let session = try Session(options: options, typesetter: typesetter)
    defer { session.end() }
    let played = Result { () throws(Failure) in
      guard let script else { return LiveLoop(session: session).run() }
      try ScriptPlayer(session: session).play(script)
    }
    if session.library.isTransferring {
      // It may take minutes, and a kill loses nothing.
      session.window.close()
      for number in [SIGTERM, SIGINT] { signal(number, SIG_DFL) }
    }
    // The changes that are under way are finished, however the run ends.
    let isFinished: Bool = session.library.finishChanges(stallSeconds: stallSeconds)
    try played.get()
    guard isFinished else {
      throw .unable("the disk isn't answering, so the last changes may not have been made")
    }
    if session.library.hasUnsavedMarks { Console.complain("the latest marks couldn't be saved") }
    if options.printsMarked {
      try printMarked(of: session.library, options: options)
    }
    if options.printsStatistics { Console.note(session.statistics) }
    session.library.saveCatalog(stallSeconds: 1)
  }

  private static func printMarked(of library: Library, options: Options) throws(Failure) {
    guard var files = library.markedFiles(stallSeconds: stallSeconds) else {
      throw .unable("the disk isn't answering, so the marked pictures can't be listed")
    }
    // Its path ends with the process, and may then come to mean another's file.
    if let piped = options.pipedPicture?.list(until: Cancellation())[0].primary,
      let place = files.firstIndex(of: piped)
    {
      files.remove(at: place)
      Console.complain("the picture from standard input has no path to print")
    }
    // The reader may be slow, and SDL's handlers would only queue an event that nobody takes.
    for number in [SIGTERM, SIGINT] { signal(number, SIG_DFL) }
    let ending: UInt8 = options.paths.nullSeparated ? 0 : UInt8(ascii: "\n")
    try Console.print(bytes: files.flatMap { $0.argument + [ending] })
  }
}
