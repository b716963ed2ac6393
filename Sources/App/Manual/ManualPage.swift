/// The manual page, in roff. Its synopsis, description and keys are those of `--help`.
enum ManualPage {
  static var text: String {
    let paragraphs: [[String]] = Help.text.split(separator: "\n", omittingEmptySubsequences: false)
      .split(separator: "").map { $0.map(String.init) }
    return """
      .TH FLUIDVIEW 1 "" "Fluidview \(Help.version)" "User Commands"
      .nh
      .ad l
      .SH NAME
      fluidview \\- a fast photo gallery for touch, mouse and keys
      \(paragraphs.map(section).joined(separator: "\n"))
      \(reference)
      """
  }

  /// A paragraph of the help is the usage line, prose, or a heading with a table under it.
  private static func section(_ lines: [String]) -> String {
    let usage = "Usage: fluidview "
    if lines[0].hasPrefix(usage) {
      return
        ".SH SYNOPSIS\n.B fluidview\n\(escaped(lines[0].dropFirst(usage.count)))\n.SH DESCRIPTION"
    }
    if lines[0] == "Options:" {
      return ([".SH OPTIONS"] + Option.all.map(entry)).joined(separator: "\n")
    }
    guard lines[0].hasSuffix(":") else {
      return ([".PP"] + lines.map(escaped)).joined(separator: "\n")
    }
    let table: [String] = lines.dropFirst().map { escaped($0.dropFirst(2)) }
    return ([".SH \(lines[0].dropLast().uppercased())", ".nf"] + table + [".fi"])
      .joined(separator: "\n")
  }

  private static func entry(_ option: Option) -> String {
    var term: String = option.spellings.map { "\\fB\(escaped($0))\\fR" }.joined(separator: ", ")
    var sentences: [String] = [option.help]
    if let name = option.valueName {
      let value = "\\fI\(escaped(name))\\fR"
      term += option.fallback == nil ? " \(value)" : " [\(value)]"
    }
    if let expectation = option.expectation { sentences.append("It takes \(expectation)") }
    if let fallback = option.fallback { sentences.append("With no value: \(fallback)") }
    return ([".TP", term] + sentences.map { escaped($0 + ".") }).joined(separator: "\n")
  }

  private static func escaped(_ line: some StringProtocol) -> String {
    let text: String = String(line).unicodeScalars.map { (scalar: Unicode.Scalar) -> String in
      if scalar.isASCII { return String(scalar).substituting(["\\": "\\e", "-": "\\-"]) }
      let digits = String(scalar.value, radix: 16, uppercase: true)
      return "\\[u\(String(repeating: "0", count: max(0, 4 - digits.count)))\(digits)]"
    }.joined()
    // Either would begin a request.
    return text.hasPrefix(".") || text.hasPrefix("'") ? "\\&" + text : text
  }

  private static let reference: String = #"""
    .SH CONFIG FILE
    The file is in the format of a desktop entry.
    .B fluidview \-\-generate config
    prints one with every default as a comment.
    .PP
    .RS
    .EX
    [options]
    theme=light
    recursive=true
    copy\-to=k=\(ti/Keepers

    [keys]
    n=next
    alt+d=trash
    Delete=none

    [actions]
    e=gimp
    .EE
    .nh
    .RE
    .TP
    .B [options]
    A long option and its value, or true or false for a flag. No value leaves the default.
    Of two lines for one option the later counts, but action, copy\-to and move\-to add up.
    These are only for the command line:
    \#(escaped(Option.all.filter { !$0.isSetting }.map(\.name).joined(separator: ", "))).
    .TP
    .B [keys]
    A key and a command's name, which KEYS has in brackets. none takes the key's meaning away.
    .TP
    .B [actions]
    A key and a shell command, as for
    .BR \-\-action .
    .PP
    A key is a letter, a sign or one of SDL's names, such as Return or F2, after any of ctrl+, shift+
    and alt+. A capital letter alone has shift. Write equal, bracketleft, bracketright and numbersign
    for =, [, ] and #.
    .PP
    A comment begins with #, on a line of its own. A value may be in quotes.
    .PP
    The command line wins.
    .BI \-\-no\- NAME
    skips one of the file's options,
    .B \-\-config
    reads another file, and
    .B \-\-no\-config
    none. Under
    .BR \-\-script ,
    only a file that
    .B \-\-config
    names is read.
    .SH FORMATS
    .TP
    .B Pictures
    JPEG, PNG, WebP, GIF, TIFF, HEIC, AVIF, JPEG XL, SVG, BMP, PNM, TGA, ICO and QOI.
    .TP
    .B Raw files
    DNG, CR2, CR3, NEF, ARW, RAF, ORF, RW2, PEF and older kinds.
    .TP
    .B Videos
    MP4, QuickTime, 3GP, Matroska, WebM, AVI, MTS and MPG, and the clips of live photos.
    .PP
    A file's first bytes decide its format.
    .SH EXIT STATUS
    .TP
    .B 0
    Success, or a quit on SIGTERM or SIGINT.
    .TP
    .B 1
    The job can't be done, as with no such path or no display.
    .TP
    .B 2
    A wrong option, or a wrong line of a script or the config file.
    .SH ENVIRONMENT
    .TP
    .BR WAYLAND_DISPLAY ", " DISPLAY
    Where the window opens. Wayland is tried first.
    .TP
    .B SDL_VIDEODRIVER
    Insists on one of SDL's video drivers, such as x11, wayland or kmsdrm.
    .TP
    .B GDK_SCALE
    Pixels to a point on X11, in place of Xft.dpi.
    .TP
    .BR LC_TIME ", " LC_NUMERIC
    How dates and numbers are written.
    .TP
    .BR CURL_CA_BUNDLE ", " SSL_CERT_FILE
    The path of a private server's certificate.
    .TP
    .BR http_proxy ", " https_proxy ", " all_proxy ", " no_proxy
    As for curl.
    .SH FILES
    .TP
    .I $XDG_CONFIG_HOME/fluidview/config
    The config file, by default under ~/.config.
    .TP
    .I $XDG_CACHE_HOME/fluidview
    Thumbnails, the index and downloads, by default under ~/.cache. It is safe to delete.
    .TP
    .I $XDG_DATA_HOME/fluidview
    Marks and the steps to undo, by default under ~/.local/share.
    .TP
    .I $XDG_STATE_HOME/fluidview
    Where each library was left, by default under ~/.local/state.
    .TP
    .I ~/.netrc
    Logins for servers, where the address has none, as lines of
    machine HOST login USER password PASSWORD.
    .TP
    .I /etc/default/fluidview\-kiosk
    A line ARGUMENTS=..., with the options and the folder for the kiosk's unit. Any other line
    sets a variable of its environment.
    .TP
    .I ../libexec/fluidview
    The helpers that decode in a sandbox, as seen from the program's folder.
    .SH EXAMPLES
    .TP
    .B fluidview \-l ~/Pictures /mnt/photos
    Shows two whole trees in the order in which they were taken.
    .TP
    .B fluidview \-\-index /mnt/photos
    Reads the dates and makes the tiny thumbnails beforehand.
    .TP
    .B fluidview \-\-kiosk \-S 10 \-\-sort random \-\-clock \-\-sleep 23:00\-07:00 davs://nas/photos
    Runs a photo frame from a server.
    .TP
    .B systemctl enable \-\-now fluidview\-kiosk@USER
    Runs a kiosk as USER on the first console, now and from every boot.
    .TP
    .B find . \-name \(aq*.png\(aq \-print0 | fluidview \-0 \-
    Shows the files that another program names.
    .SH SEE ALSO
    The guides in
    .IR ../share/doc/fluidview/docs ,
    as seen from the program's folder. Begin with usage.md, or frame.md for a photo frame.
    """#
}
