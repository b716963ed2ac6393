import Glibc
import Model
import Posix
import Web

package struct LibraryOptions: Sendable {
  /// The XDG data folder, which holds the marks and the home trash. Nil keeps marks in memory.
  package var dataFolder: FilePath? = FilePath.userFolder("XDG_DATA_HOME", orInHome: ".local/share")
  /// The XDG cache folder, which holds the index. Nil keeps that in memory.
  package var cacheFolder: FilePath? = FilePath.userCache
  /// When false, marks and the index are still read, new marks last for this run, and all else that
  /// would change a file is refused.
  package var writesToDisk: Bool = true
  /// Refuses all changes, actions and dropped paths.
  package var isReadOnly: Bool = false
  /// Where an action's output goes, so that it never mixes with the program's own.
  package var actionOutput: Int32 = STDERR_FILENO
  package var sidecarNaming: SidecarNaming = .darktable
  /// The first order and search.
  package var query: Query = Query()
  /// The picture to begin at, counted from 1.
  package var startAt: Int?
  /// The same by its path, or by the end of that.
  package var startName: FilePath?
  /// Whether a single file shows in its folder's grid, and doesn't open.
  package var beginsInGrid: Bool = false
  /// The picture to begin at without either, if it is there.
  package var startFile: FilePath?
  /// Whether the output and actions get each shot's other files too.
  package var handsOnCompanions: Bool = false
  /// Whether a dropped folder's subfolders are flattened.
  package var flattensDrops: Bool = false
  /// For the pictures that carry no thumbnail. Without it, those get no miniature.
  package var miniatureMaker: (any MiniatureMaking)?
  /// For what is dropped, and for the saved copies of remote pictures.
  package var downloader: Downloader?
  /// Whether a folder or a feed's file that is empty or missing opens, to be filled later.
  package var waitsForPictures: Bool = false
  /// Whether nobody is looking, so that indexing takes every core at once, and all of it is awaited.
  package var indexesAll: Bool = false
  /// Seconds after a collection opens in which work that can wait leaves the first screen alone.
  var restSeconds: Double = 1
  var watching: WatchLimits = WatchLimits()
  /// How long to wait for marks that another program has locked. It is under the time for which
  /// quitting waits, so that a lock isn't taken for a hung disk.
  var lockSeconds: Double = 3

  var marksFile: FilePath? { dataFolder?.appending("fluidview/marks.sqlite") }
  var mayChangeFiles: Bool { writesToDisk && !isReadOnly }

  package init() {}
}
