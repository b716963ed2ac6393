import CCodecs
import Glibc
import Imaging

// fluidview-decoder: decodes every format but JPEG for fluidview, which starts it on demand.
// Its libraries are slow to load and parse strangers' files, so they get a process of their own.

guard isatty(STDIN_FILENO) == 0, CommandLine.argc == 1 else {
  let notice = "fluidview-decoder is started by fluidview, and has no use by itself\n"
  write(STDERR_FILENO, notice, notice.utf8.count)
  exit(2)
}
guard fv_become_expendable(STDIN_FILENO) else { exit(0) }

let server: PictureServer = PictureServer()
HelperChannel(descriptor: STDIN_FILENO).serve(server.answer)
_exit(0)
