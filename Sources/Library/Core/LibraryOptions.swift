import Glibc
import Posix

package struct LibraryOptions: Sendable {
  /// The XDG data folder, which holds the marks and the home trash. Nil keeps marks in memory.
  package var dataFolder: FilePath? =
    FilePath(environment: "XDG_DATA_HOME")
    ?? FilePath(environment: "HOME")?.appending(".local/share")
  /// The XDG cache folder, which holds the date index. Nil reads the dates afresh in each run.
  package var cacheFolder: FilePath? =
    FilePath(environment: "XDG_CACHE_HOME") ?? FilePath(environment: "HOME")?.appending(".cache")
  /// When false, marks and dates are still read, new marks last for this run, and trash refuses.
  package var writesToDisk: Bool = true
  /// Refuses trash, marks, actions and dropped paths.
  package var isReadOnly: Bool = false
  /// Where an action's output goes, so that it never mixes with the program's own.
  package var actionOutput: Int32 = STDERR_FILENO
  /// The most folders to watch, short of the system's own limit. Beyond either, they are polled.
  package var watchLimit: Int = .max
  /// The least time between two polls, in seconds.
  package var pollSeconds: Double = 3

  package init() {}
}
