import Decoding

// fluidview-decoder: decodes every still format but JPEG, and edits sidecars, for fluidview, which
// starts it on demand, since its libraries are slow to load.

HelperMain.run(
  name: "fluidview-decoder", loadsLibraries: true,
  server: RequestServer(
    editSidecar: SidecarEditor.carryOut, renderOtherFormat: PictureServer().render))
