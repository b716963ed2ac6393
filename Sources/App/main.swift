import Glibc

do {
  try Launch.run(arguments: CommandLine.takeArguments())
  exit(0)
} catch {
  Console.complain(error.message)
  exit(error.status)
}
