import Testing

@testable import Web

@Suite struct ServerStatesTests {
  @Test func pausesDoubleUpToAMinuteAndEndWithAnAnswer() throws {
    var (servers, now) = (ServerStates(patience: .infinity), 0.0)
    for pause in [0.5, 1, 2, 4, 8, 16, 32, 60, 60] {
      // Three requests were under way.
      for _ in 0..<3 { servers.noteRefusal(by: "a", retryAfter: nil, at: now) }
      #expect(servers.admission(to: "a", at: now) == .wait(until: now + pause))
      #expect(servers.admission(to: "b", at: now) == .go)
      now += pause
      #expect(servers.admission(to: "a", at: now) == .go && servers.isStrained("a"))
    }
    servers.noteAnswer(from: "a", at: now)
    #expect(!servers.isStrained("a"))
  }

  @Test func retryAfterIsHonouredWhateverElseIsAnswered() {
    var servers = ServerStates(patience: 30)
    servers.noteRefusal(by: "a", retryAfter: 20, at: 100)
    servers.noteAnswer(from: "a", at: 101)
    #expect(
      servers.admission(to: "a", at: 119) == .wait(until: 120) && servers.isAway("a", at: 119))
    #expect(servers.admission(to: "a", at: 120) == .go)
  }

  @Test func nothingWaitsOutALongPauseAndNoneLastsOverAnHour() {
    var servers = ServerStates(patience: 30)
    servers.noteRefusal(by: "a", retryAfter: .max, at: 0)
    #expect(servers.admission(to: "a", at: 3599) == .refuse)
    #expect(servers.admission(to: "a", at: 3600) == .go)
  }
}
