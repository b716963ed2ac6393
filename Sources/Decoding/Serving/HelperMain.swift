import CDecoding
import CLinux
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
    var rest: ArraySlice<UInt8> = writer.bytes[...]
    while !rest.isEmpty {
      let sent: Int = rest.withUnsafeBytes {
        write(HelperProtocol.socket, $0.baseAddress, $0.count)
      }
      guard sent > 0 else { return false }
      rest = rest.dropFirst(sent)
    }
    return true
  }

  private static func receiveRequest() -> (HelperRequest, OpenFile?)? {
    var descriptor: Int32 = -1
    func receive(_ count: Int) -> [UInt8] {
      [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
        while filled < count {
          let step: Int = fv_receive_descriptor(
            HelperProtocol.socket, buffer.baseAddress! + filled, count - filled, &descriptor)
          guard step > 0 else { return }
          filled += step
        }
      }
    }
    var header = ByteReader(receive(8))
    guard let length = try? header.number(in: 1...HelperProtocol.messageByteLimit),
      let request = try? HelperRequest(decoding: receive(length))
    else { return nil }
    return (request, descriptor < 0 ? nil : try? OpenFile(adopting: descriptor))
  }
}
