import Testing

@testable import Imaging
@testable import Media

/// Playing on a clock that doesn't wait, with a simulated decoder and sound device.
struct PacingTests {
  /// Microseconds of one frame, and the frames from one key frame to the next.
  private static let (length, group) = (40_000, 25)
  private static let fit = FrameFit(box: PixelSize(width: 1, height: 1), isForGPU: false)

  /// Plays 10 s. Every other frame can be skipped, and `cost` gives the microseconds to decode one.
  /// Returns the number of each frame that was shown, and how late it was.
  private func play(cost: (Int) -> Int) throws -> [(number: Int, lateness: Int)] {
    let bitmap = try #require(Bitmap(size: Self.fit.box, isOpaque: true))
    var queue = FrameQueue(fit: Self.fit)
    var (current, shown): (Int, [(number: Int, lateness: Int)]) = (0, [])
    var work: (order: FrameOrder, done: Int)?
    for now in stride(from: 0, to: 10_000_000, by: 1000) {
      queue.follow(time: now, motion: .running, fit: Self.fit)
      if let (order, done) = work, now >= done {
        let end = current + (order.haste == .skipping ? 2 : 1)
        queue.add(
          (bitmap, FrameSpan(start: current * Self.length, end: end * Self.length)), for: order,
          take: 0)
        work = nil
      }
      if work == nil, let order = queue.nextOrder(now: now) {
        var spent = 0
        if order.haste == .keyFrame {
          current = (order.time / Self.length / Self.group + 1) * Self.group
          spent = cost(current)
        }
        while (current + 1) * Self.length <= order.time, spent < 50_000 {
          current += order.haste == .skipping ? 2 : 1
          spent += cost(current)
        }
        work = (order, now + spent)
      }
      if let span = queue.takeDue()?.span {
        shown.append((span.start / Self.length, now - span.start))
      }
    }
    return shown
  }

  @Test func aQuickDecoderShowsEveryFrameOnTimeDespiteSlowKeyFrames() throws {
    let shown = try play { $0 % Self.group == 0 ? 90_000 : 15_000 }
    #expect(shown.map(\.number) == Array(0..<250) && shown.allSatisfy { $0.lateness <= 1000 })
  }

  @Test func aSlowDecoderDropsFramesAndKeepsUp() throws {
    let shown = try play { _ in 55_000 }
    #expect(shown.count > 120 && shown.last?.number ?? 0 > 245)
    #expect(shown.map(\.lateness).sorted()[shown.count / 2] <= 40_000)
  }

  @Test func aHopelessDecoderGoesFromKeyFrameToKeyFrame() throws {
    let shown = try play { _ in 200_000 }
    #expect(shown.count { $0.number % Self.group == 0 && $0.lateness <= 40_000 } >= 5)
    #expect(shown.last?.number ?? 0 >= 225 && shown.allSatisfy { $0.lateness < 600_000 })
  }

  @Test func oneStallIsMadeUpWithoutWaitingForAKeyFrame() throws {
    let shown = try play { $0 == 52 ? 450_000 : 10_000 }
    #expect(shown.filter { $0.number >= 66 }.map(\.number) == Array(66..<250))
  }

  @Test func whatWasOrderedBeforeAJumpIsNotShown() throws {
    let bitmap = try #require(Bitmap(size: Self.fit.box, isOpaque: true))
    var queue = FrameQueue(fit: Self.fit)
    let order = try #require(queue.nextOrder(now: 0) as FrameOrder?)
    queue.jump(to: 5_000_000)
    queue.add((bitmap, FrameSpan(start: 0, end: 40_000)), for: order, take: 0)
    #expect(
      queue.takeDue() == nil && !queue.isUpToDate && queue.nextOrder(now: 0)?.time == 5_000_000)
  }

  @Test func aResizeNeverHoldsUpAStartAndIsMadeGoodAtRest() throws {
    let bitmap = try #require(Bitmap(size: Self.fit.box, isOpaque: true))
    let larger = FrameFit(box: PixelSize(width: 2, height: 2), isForGPU: false)
    var queue = FrameQueue(fit: Self.fit)
    let order = try #require(queue.nextOrder(now: 0) as FrameOrder?)
    queue.follow(time: 0, motion: .running, fit: larger)
    queue.add((bitmap, FrameSpan(start: 0, end: 40_000)), for: order, take: 0)
    #expect(queue.takeDue() != nil && queue.isUpToDate)
    queue.follow(time: 0, motion: .still, fit: larger)
    #expect(queue.nextOrder(now: 0) == FrameOrder(time: 0, haste: .exact, fit: larger))
  }

  /// The device takes 1,024 samples at a time, and starts late.
  @Test(arguments: [0.97, 1, 1.03]) func theClockFollowsTheDeviceSmoothly(pace: Double) {
    var clock = ClipClock(at: 2)
    for step in 0..<36_000 {
      let (heard, before) = (2 + (Double(step) / 60 - 0.2) * pace, clock.position)
      let reported = (heard * 48000 / 1024).rounded() * 1024 / 48000
      let isInStep = clock.advance(
        by: 1 / 60, hasPicture: true, sound: step < 12 ? .preparing : .playing(reported))
      let isRight =
        step < 15
        ? clock.position < 2.06
        : abs(clock.position - heard) < 0.025 && abs(clock.position - before - 1 / 60) < 0.003
      guard isInStep, isRight else { return #expect(Bool(false), "at step \(step)") }
    }
  }

  @Test func theClockWaitsForItsPictureAndOutlivesAStalledDevice() {
    var clock = ClipClock(at: 0)
    _ = clock.advance(by: 3, hasPicture: false, sound: .silent)
    #expect(clock.position == 0 && !clock.isRunning)
    let answers = (0..<120).map { _ in
      clock.advance(by: 1 / 60, hasPicture: true, sound: .playing(0))
    }
    #expect(answers.contains(false) && clock.position > 1.5)
  }
}
