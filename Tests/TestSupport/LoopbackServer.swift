import Foundation

/// A small HTTP server on 127.0.0.1 that can misbehave on request.
///
///     let server = try LoopbackServer()
///     defer { server.stop() }
///     server.serve("/feed.json", .text(#"[{"image": "a.jpg"}]"#))
///     server.serve("/a.jpg", .init(body: jpeg, delivery: .cutShort))
///     open(server.address("/feed.json"))
package final class LoopbackServer: @unchecked Sendable {
  package typealias Handler = @Sendable (HTTPRequest) -> HTTPResponse

  private struct State {
    var handlers: [String: Handler] = [:]
    var requests: [HTTPRequest] = []
    var heldTargets: [String] = []
    var releasedTargets: Set<String> = []
    var isStopped = false
  }

  package let port: UInt16
  private let listener: LoopbackSocket
  /// Keeps the port from being given to another test's server once this one has stopped.
  private let placeholder: LoopbackSocket
  private let lock = NSLock()
  private var state = State()

  package init() throws {
    listener = try LoopbackSocket(port: 0)
    port = listener.port
    placeholder = try LoopbackSocket(port: port)
    try listener.listen()
    Thread.detachNewThread { [self] in
      while let connection = listener.accept() {
        Thread.detachNewThread { self.answer(connection) }
      }
    }
  }

  /// Every request so far, in order.
  package var requests: [HTTPRequest] { lock.withLock { state.requests } }

  /// The targets of the `held` responses whose clients are still waiting.
  package var heldTargets: [String] { lock.withLock { state.heldTargets } }

  package func address(_ target: String) -> String { "http://127.0.0.1:\(port)\(target)" }

  /// `target` is the path and query as they are sent. Any other target gets a 404.
  package func serve(_ target: String, handler: @escaping Handler) {
    lock.withLock { state.handlers[target] = handler }
  }

  package func serve(_ target: String, _ response: HTTPResponse) {
    serve(target) { _ in response }
  }

  /// Lets the target's `held` responses go, now and from now on.
  package func release(_ target: String) {
    lock.withLock { _ = state.releasedTargets.insert(target) }
  }

  /// Connections are refused from now on, as they are when a server is down.
  package func stop() {
    lock.withLock { state.isStopped = true }
    listener.shutDown()
  }

  private func answer(_ connection: LoopbackSocket) {
    guard let request = connection.readHead().flatMap(HTTPRequest.init) else { return }
    let handler = lock.withLock {
      state.requests.append(request)
      return state.handlers[request.target]
    }
    let response = handler?(request) ?? HTTPResponse(status: 404)
    if response.delivery == .held, !hold(request.target, on: connection) { return }
    guard connection.send(response.head) else { return }
    switch response.delivery {
    case .whole, .held:
      connection.send(response.body)
    case .cutShort:
      connection.send(Array(response.body.prefix(response.body.count / 2)))
    case .slow(let seconds):
      let pieceCount = 10
      for piece in 0..<pieceCount {
        Thread.sleep(forTimeInterval: seconds / Double(pieceCount))
        let bounds = [piece, piece + 1].map { response.body.count * $0 / pieceCount }
        connection.send(Array(response.body[bounds[0]..<bounds[1]]))
      }
    case .endless:
      while connection.send(response.body), !lock.withLock({ state.isStopped }) {}
    }
  }

  /// False when the client gave up, or the server stopped, before the release.
  private func hold(_ target: String, on connection: LoopbackSocket) -> Bool {
    lock.withLock { state.heldTargets.append(target) }
    defer {
      lock.withLock {
        if let index = state.heldTargets.firstIndex(of: target) {
          state.heldTargets.remove(at: index)
        }
      }
    }
    while !lock.withLock({ state.releasedTargets.contains(target) }) {
      if connection.peerHasLeft(withinMilliseconds: 10) || lock.withLock({ state.isStopped }) {
        return false
      }
    }
    return true
  }
}
