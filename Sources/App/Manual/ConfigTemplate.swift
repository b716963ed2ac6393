import Gallery

/// A config file of comments alone, each of which is a default.
enum ConfigTemplate {
  static var text: String {
    """
    # Fluidview reads this as $XDG_CONFIG_HOME/fluidview/config, by default under ~/.config.
    # To change a line, take away its #. The command line wins over all of them.

    [options]
    # No value leaves the choice to Fluidview.

    \(Option.all.filter(\.isSetting).map(lines).joined(separator: "\n\n"))

    [keys]
    # KEY=COMMAND, or KEY=none. A key may have ctrl+, shift+ and alt+ before it, and a capital
    # letter alone has shift. Write equal, bracketleft, bracketright and numbersign for = [ ] #.

    \(Command.allCases.map(lines).joined(separator: "\n"))

    [actions]
    # KEY=COMMAND, such as e=gimp. It runs in sh, on the marked pictures or else the current one.
    """
  }

  private static var defaults: [String: String] {
    let options = Options()
    return [
      "renderer": options.renderer.rawValue, "sidecars": options.sidecarNaming.rawValue,
      "fit": options.frame.fit.rawValue, "rotate": options.rotation.rawValue,
      "transition": options.settings.transition.rawValue,
    ]
  }

  private static func lines(for option: Option) -> String {
    guard let values = option.valueName else {
      // One that is on only for a bare command has no single default.
      let value: String = option.traits.contains(.onWhenBare) ? "" : "false"
      return "# \(option.help)\n#\(option.name)=\(value)"
    }
    return "# \(option.help) (\(values))\n#\(option.name)=\(defaults[option.name] ?? "")"
  }

  private static func lines(for command: Command) -> String {
    let keys: [String] = command.entry.keys.map {
      "#\(KeyChord.storedName($0))=\(command.rawValue)"
    }
    return
      (["# \(command.entry.title)\(keys.isEmpty ? ": \(command.rawValue) has no key" : "")"] + keys)
      .joined(separator: "\n")
  }
}
