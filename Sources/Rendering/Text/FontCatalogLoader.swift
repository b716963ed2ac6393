import Glibc

/// Reads the font configuration on a thread of its own, while the window is being opened.
final class FontCatalogLoader {
  /// Belongs to the loading thread until that is joined, and to the loader's thread after.
  private final class Work {
    let configure: @Sendable () -> FontConfiguration
    lazy var catalog: FontCatalog = FontCatalog(configuration: configure())

    init(configure: @escaping @Sendable () -> FontConfiguration) { self.configure = configure }

    func warmUp() {
      for weight in [FontWeight.regular, .semibold] {
        guard let face = catalog.mainFace(weight: weight) else { continue }
        let file: Int32 = open(face.path, O_RDONLY | O_CLOEXEC)
        guard file >= 0 else { continue }
        posix_fadvise(file, 0, 0, POSIX_FADV_WILLNEED)
        close(file)
      }
    }
  }

  private let work: Work
  private var thread: pthread_t?

  init(configure: @escaping @Sendable () -> FontConfiguration) {
    work = Work(configure: configure)
    var started = pthread_t()
    let status: Int32 = pthread_create(
      &started, nil,
      { context in
        if let context {
          Unmanaged<Work>.fromOpaque(context).takeUnretainedValue().warmUp()
        }
        return nil
      }, Unmanaged.passUnretained(work).toOpaque())
    thread = status == 0 ? started : nil
  }

  deinit { join() }

  /// Waits for the thread, if it hasn't finished.
  var catalog: FontCatalog {
    join()
    return work.catalog
  }

  private func join() {
    if let thread { pthread_join(thread, nil) }
    thread = nil
  }
}
