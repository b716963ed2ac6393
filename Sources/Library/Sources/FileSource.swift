import Model
import Posix

/// A source whose pictures are files on this machine, which are watched and can be trashed.
protocol FileSource: Source {
  /// What `list` found.
  var scan: FileScan { get }

  /// Whether a regular file that has appeared belongs in the collection.
  func admits(_ path: FilePath) -> Bool
  /// Whether a picture stays for as long as it is a regular file, whatever it looks like.
  func names(_ path: FilePath) -> Bool
  /// Whether a picture was never there, and has a cell that says so.
  func wasMissing(_ path: FilePath) -> Bool
  /// Makes a function from a path without linked folders to the collection's own name for it,
  /// which is nil for a file in none of its folders.
  func ownPaths() -> (FilePath) -> FilePath?
}
