import Testing

@testable import Imaging
@testable import Media
@testable import Posix

/// The schedule on simulated time, with a worker for every job that it hands out.
struct SlowWorkTests {
  private struct File {
    var name: String
    var seconds: Double
    /// In the kernel, where it can't be told to stop.
    var isStuck = false
  }

  private struct Run {
    var ends: [String: (time: Double, isShown: Bool)] = [:]
    var starts: [String: Int] = [:]
    var mostAtOnce = 0

    func lastEnd(of prefix: String) -> Double {
      ends.filter { $0.key.hasPrefix(prefix) }.map(\.value.time).max() ?? .infinity
    }
  }

  private func files(_ prefix: String, _ count: Int, seconds: Double, isStuck: Bool = false)
    -> [File]
  {
    (0..<count).map { File(name: "\(prefix)\($0)", seconds: seconds, isStuck: isStuck) }
  }

  private func run(_ files: [File], until last: Double) -> Run {
    var options = DecodeOptions()
    options.workerCount = 2
    var schedule = Schedule(options: options) { _ in nil }
    var wanted = files.map {
      DecodeRequest(source: .file(FilePath($0.name)), rendition: .thumbnail(side: 8))
    }
    let known = Dictionary(uniqueKeysWithValues: zip(wanted, files))
    var (run, working) = (Run(), [(job: Job, start: Double)]())
    schedule.want(wanted)
    for now in stride(from: 0, to: last, by: 0.0625) where !wanted.isEmpty {
      working.removeAll { job, start in
        guard let file = known[job.request], !file.isStuck else { return false }
        let shown = Picture(info: PictureInfo(size: PixelSize(1, 1)), levels: [])
        let outcome: Job.Outcome? =
          now - start >= file.seconds
          ? .finished(.success(shown))
          : now - start > options.timeLimit
            ? .finished(.failure(.timedOut))
            : schedule.mayGoOn(job, at: now) ? nil : .abandoned
        return outcome.map { schedule.finish(job, with: $0, at: now) } != nil
      }
      _ = schedule.failStuckJobs(at: now)
      while let decoded = schedule.take()?.decoded {
        run.ends[known[decoded.request]?.name ?? ""] = (now, (try? decoded.result.get()) != nil)
        wanted.removeAll { $0 == decoded.request }
        schedule.want(wanted)
      }
      run.mostAtOnce = max(run.mostAtOnce, working.count)
      while let job = schedule.claim(for: .quick, at: now) {
        working.append((job, now))
        run.starts[known[job.request]?.name ?? "", default: 0] += 1
      }
    }
    return run
  }

  @Test(arguments: [2, 3, 10]) func endlessFilesCostTheOthersAQuarterOfASecondEach(count: Int) {
    let run = run(
      files("bad", count, seconds: .infinity) + files("good", 16, seconds: 0.0625), until: 700)
    #expect(run.lastEnd(of: "good") <= Double(count) / 4 + 0.75)
    #expect(
      run.ends.count == count + 16
        && run.ends.allSatisfy { $0.value.isShown == $0.key.hasPrefix("good") })
    #expect(run.mostAtOnce <= 6)
  }

  @Test
  func oneSlowFileThatOpensBuysEndlessOnesNoTime() {
    let run = run(
      files("slow", 1, seconds: 2) + files("bad", 12, seconds: .infinity)
        + files("good", 4, seconds: 0.0625), until: 60)
    #expect(run.lastEnd(of: "good") <= 4)
  }

  @Test func aLargePictureDoesNotWaitForEndlessOnes() {
    let run = run(files("bad", 2, seconds: .infinity) + files("large", 1, seconds: 3), until: 20)
    #expect(run.lastEnd(of: "large") < 7.5)
  }

  @Test func aDeadMountsFilesGoLastAndFailInTheEnd() {
    let run = run(
      files("/dead/", 12, seconds: 0, isStuck: true) + files("/good/", 16, seconds: 0.0625),
      until: 70)
    #expect(run.lastEnd(of: "/good/") <= 1.1 && run.ends.count == 28)
    #expect(run.starts.values.allSatisfy { $0 == 1 })
  }

  @Test func aSlowMachineSoonStopsNothing() {
    let run = run(files("photo", 40, seconds: 2), until: 60)
    #expect(run.ends.count == 40 && run.lastEnd(of: "photo") <= 40)
    #expect(run.starts.values.reduce(0, +) <= 52)
  }
}
