import Decoding
import Imaging

// fluidview-player: decodes video, its sound and phones' HEICs for fluidview, which starts it on
// demand. It alone links libav, which is slow to load.

let server: ClipServer = ClipServer()
HelperMain.run(
  name: "fluidview-player", loadsLibraries: true,
  server: RequestServer(readClip: server.answer) { (order, file, format) throws(PictureError) in
    try format == .heif ? HEVCReader.render(order, of: file) : server.renderPoster(order, of: file)
  })
