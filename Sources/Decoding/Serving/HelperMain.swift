import CDecoding
import Glibc
import Imaging
import Posix

/// A helper's life: it enters the sandbox, and answers requests until the program goes away.
package enum HelperMain {
  package static func run(name: String, loadsLibraries: Bool, server: RequestServer) -> Never {
    guard isatty(HelperProtocol.socket) == 0, CommandLine.argc == 1 else {
      let notice = "\(name) is started by fluidview, and has no use by itself\n"
      write(STDERR_FILENO, notice, notice.utf8.count)
      exit(2)
    }
    guard fv_become_expendable(HelperProtocol.socket) else { exit(0) }
    fv_exit_when_memory_ends(HelperProtocol.memoryStatus)
    let confinement: Confinement = .enter(loadsLibraries: loadsLibraries)
    while let (request, file) = receiveRequest() {
      var reply = HelperReply(confinement: confinement)
      do {
        try share(server.answer(request, file: file), in: &reply)
      } catch {
        reply.failure = error
      }
      guard send(reply) else { break }
    }
    _exit(0)
  }

  private static func share(_ answer: HelperAnswer, in reply: inout HelperReply)
    throws(PictureError)
  {
    (reply.info, reply.records) = (answer.info, answer.records)
    guard let bitmap = answer.bitmap else { return }
    defer { withExtendedLifetime(bitmap) {} }
    guard pwrite(HelperProtocol.pixels, bitmap.pixels, bitmap.byteCount, 0) == bitmap.byteCount
    else { throw .outOfMemory }
    (reply.size, reply.isOpaque, reply.coding) = (bitmap.size, bitmap.isOpaque, bitmap.coding)
  }

  private static func send(_ reply: HelperReply) -> Bool {
    var writer = ByteWriter()
    writer.put(run: reply.encoded)
    return ProgramLink.send(writer.bytes)
  }

  private static func receiveRequest() -> (HelperRequest, OpenFile?)? {
    var descriptor: Int32 = -1
    var header = ByteReader(ProgramLink.receive(16, descriptor: &descriptor))
    guard let wholeLength = try? header.number(in: 0 ... .max),
      let length = try? header.number(in: 1...HelperProtocol.messageByteLimit),
      let request = try? HelperRequest(
        decoding: ProgramLink.receive(length, descriptor: &descriptor))
    else { return nil }
    let supplier: ProgramLink? = wholeLength > 0 ? ProgramLink(byteCount: wholeLength) : nil
    return (request, descriptor < 0 ? nil : try? OpenFile(adopting: descriptor, supplier: supplier))
  }
}
