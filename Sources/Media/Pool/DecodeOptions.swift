import Glibc
import Helpers
import Posix
import Web

package struct DecodeOptions: Sendable {
  /// How many JPEGs and built-in pictures are decoded at once.
  package var workerCount: Int = min(max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 2), 12)
  /// No new work starts while this many bytes of pixels wait to be taken.
  package var mailboxByteLimit: Int = 48 << 20
  /// Seconds after which one decode fails.
  package var timeLimit: Double = 60
  /// Seconds after which a decode counts as slow, at least, and no longer holds others up.
  package var patience: Double = 0.5
  /// Seconds without work after which sheets of tiles are freed.
  package var idleSeconds: Double = 20
  package var helpers: HelperSupply = .shared
  /// Nil turns the thumbnail cache off.
  package var cacheFolder: FilePath? = FilePath.userCache?.appending("fluidview/thumbnails")
  /// Room for 200,000 thumbnails of 49 kB, as at scale 2, in folders that fill unevenly.
  package var cacheByteLimit: Int = 12 << 30
  /// When false, the cache is still read.
  package var writesToDisk: Bool = true
  package var downloads: DownloadOptions = DownloadOptions()

  package init() {}
}

/// Counts since the pool was made.
package struct DecodeStatistics: Equatable, Sendable {
  /// Thumbnails that came from the cache, that it lacked, and that were added to it.
  package var cacheHits: Int = 0
  package var cacheMisses: Int = 0
  package var cacheWrites: Int = 0
  /// Passes over a picture's own pixels, as opposed to a preview, the cache or a sheet of tiles.
  package var decodes: Int = 0
}
