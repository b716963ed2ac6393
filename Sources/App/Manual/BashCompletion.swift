/// Completion for bash. It needs nothing from the bash-completion package.
enum BashCompletion {
  static var text: String {
    """
    # Completion for fluidview, written by `fluidview --generate bash`.
    # An empty reply falls back on file names, unless that is turned off.
    _fluidview() {
      local current=$2 option=$3 words
      COMPREPLY=()
      [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]] && return
      # Bash splits --name=value into three words.
      [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
      # A value that may be left out gives way to another option.
      [[ $current == -* ]] && option=
      case $option in
    \(Option.all.compactMap(branch).joined(separator: "\n"))
        *)
          [[ $current == -* ]] || return 0
          words='\(Option.all.map { "--\($0.name)" }.joined(separator: " "))'
          ;;
      esac
      compopt +o default
      mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    }
    complete -o default -F _fluidview fluidview
    """
  }

  private static func branch(for option: Option) -> String? {
    let pattern: String = option.spellings.joined(separator: " | ")
    switch option.completion {
    case nil, .file: return nil
    case .nothing: return "    \(pattern)) words= ;;"
    case .choices(let words): return "    \(pattern)) words='\(words.joined(separator: " "))' ;;"
    }
  }
}
