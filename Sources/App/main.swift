import Glibc

var status: Int32 = 0
do {
  try Launch.run(arguments: CommandLine.takeArguments())
} catch {
  VideoSystem.giveBackConsole()
  Console.complain(error.message)
  status = error.status
}
// Other threads may still be inside a library. Its handler at exit would free what they use, as
// OpenSSL's does, so none is run.
fflush(nil)
_exit(status)
