import Decoding
import Imaging

// fluidview-jpeg: decodes JPEGs, stored thumbnails and tags for fluidview. It loads few libraries,
// so that it is ready before the window is.

HelperMain.run(
  name: "fluidview-jpeg", loadsLibraries: false,
  server: RequestServer { (_, _, _) throws(PictureError) in throw .unsupported })
