import Glibc

/// A system call's `errno`.
package struct SystemError: Error, Equatable, Sendable {
  package let code: Int32

  package init(code: Int32) { self.code = code }

  package var reason: String {
    let text = String(cString: strerror(code))
    return text.prefix(1).lowercased() + text.dropFirst()
  }

  /// Throws when a call that takes one or two paths returns a negative number.
  @discardableResult
  package static func check(
    _ first: FilePath, _ second: FilePath = FilePath(""),
    _ call: (UnsafePointer<CChar>, UnsafePointer<CChar>) -> Int32
  ) throws(SystemError) -> Int32 {
    let (result, code): (Int32, Int32) = first.withCString { first in
      second.withCString { (call(first, $0), errno) }
    }
    guard result >= 0 else { throw SystemError(code: code) }
    return result
  }
}
