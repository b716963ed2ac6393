import Decoding

// fluidview-player: decodes video and its sound for fluidview, which starts it on demand. It alone
// links libav, which is slow to load.

let server: ClipServer = ClipServer()
HelperMain.run(
  name: "fluidview-player", loadsLibraries: true,
  server: RequestServer(readClip: server.answer, renderOtherFormat: server.renderPoster))
