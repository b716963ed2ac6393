import Glibc
import Posix

package struct DownloadOptions: Sendable {
  /// Nil keeps downloads in memory only.
  package var cacheFolder: FilePath? = FilePath.userCache?.appending("fluidview/downloads")
  package var cacheByteLimit: Int = 1 << 30
  /// For the downloads that can't go to disk.
  package var memoryByteLimit: Int = 256 << 20
  /// For one download, after any decompression.
  package var fileByteLimit: Int = 256 << 20
  /// For one WebDAV listing.
  package var listingByteLimit: Int = 64 << 20
  /// How many transfers run at once. The two most urgent may start beyond it.
  package var transferCount: Int = 6
  package var redirectLimit: Int = 10
  /// Seconds allowed for connecting, and then for any spell in which next to nothing arrives.
  package var stallSeconds: Int = 20
  /// The same, when a saved copy could be shown instead.
  package var stallSecondsWithSavedCopy: Int = 4
  /// Seconds for which downloads wait on a server that answers them all with 429 or 503.
  package var busySeconds: Double = 30
  /// Seconds allowed for a whole transfer.
  package var totalSeconds: Int = 600
  /// Certificates to trust, for a private server. Nil uses the system's.
  package var trustedCertificates: FilePath? =
    [getenv("CURL_CA_BUNDLE"), getenv("SSL_CERT_FILE")].compactMap { $0 }.first { $0.pointee != 0 }
    .map { FilePath(cString: $0) }

  package init() {}
}
