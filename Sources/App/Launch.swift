import Gallery
import Glibc
import Rendering

/// From the command line to the end of the loop.
enum Launch {
  static func run(arguments: [[UInt8]]) throws(Failure) {
    // A reader that has gone, or a helper that has died, is seen as a failed write.
    signal(SIGPIPE, SIG_IGN)
    // Some compositors start their clients with SIGTERM blocked.
    var none = sigset_t()
    sigprocmask(SIG_SETMASK, &none, nil)
    let options = try Options(arguments: arguments)
    switch options.action {
    case .help: Console.print(Help.text)
    case .version: Console.print("fluidview \(Help.version)")
    case .generate(let file): Console.print(file.text)
    case .show: try show(options)
    }
  }

  private static func show(_ options: Options) throws(Failure) {
    let script: ScriptReader? = try options.script.map(ScriptReader.init)
    VideoSystem.prepare()
    // Fonts are found on their own thread while the folder is listed.
    let typesetter = Typesetter()
    let session = try Session(
      options: options, typesetter: typesetter)
    defer {
      // Marks and trash that are under way are finished, however the run ends.
      _ = session.curator.finish()
      session.end()
    }
    if let script {
      try ScriptPlayer(session: session).play(script)
    } else {
      LiveLoop(session: session).run()
    }
    if options.printsMarked {
      let ending: UInt8 = options.collection.nullSeparated ? 0 : UInt8(ascii: "\n")
      Console.print(bytes: session.curator.finish().flatMap { $0.location + [ending] })
    }
    if options.printsStatistics { Console.note(session.statistics) }
  }
}
