import Model
import Posix

/// Runs deliveries one after another on a thread of its own, so that a long one holds up nothing else.
final class Courier: Sendable {
  private struct State {
    /// The first is under way.
    var queue: [Delivery] = []
    /// By number, the parcels that each has delivered, and that haven't been taken back.
    var delivered: [Int: [Parcel]] = [:]
  }

  private let state: Monitor<State> = Monitor(State())
  private let marksFile: FilePath?
  private let mailbox: LibraryMailbox

  init(marksFile: FilePath?, mailbox: LibraryMailbox) {
    self.marksFile = marksFile
    self.mailbox = mailbox
  }

  var isBusy: Bool { state.withLock { !$0.queue.isEmpty } }

  /// An undoing first cancels what it undoes, and then takes back as much as had arrived.
  func send(_ delivery: Delivery) {
    mailbox.beginChange()
    let isFirst: Bool = state.withLock { state in
      for earlier in state.queue where earlier.number == delivery.number { earlier.stop.cancel() }
      state.queue.append(delivery)
      return state.queue.count == 1
    }
    if isFirst, !BackgroundThread.start(run) { run() }
  }

  func cancelAll() { for delivery in state.withLock({ $0.queue }) { delivery.stop.cancel() } }

  /// Waits until none of these pictures is still to be read. False if that takes longer.
  func awaitPictures(_ names: Set<FilePath>, seconds: Double) -> Bool {
    state.wait(until: Uptime.now + seconds) { state in
      state.queue.lazy.flatMap(\.parcels).flatMap(\.shots).contains {
        !names.isDisjoint(with: $0.names)
      } ? nil : true
    } != nil
  }

  @Sendable private func run() {
    // Its own connection, as another running copy would have.
    let marks = MarkStore(path: marksFile, isWritable: true) { [mailbox] in
      mailbox.post(.notice(Notice($0, isError: true)))
    }
    var next: Delivery? = state.withLock { $0.queue.first }
    while var delivery = next {
      if delivery.isUndo {
        delivery.parcels = state.withLock {
          $0.delivered.removeValue(forKey: delivery.number) ?? []
        }
      }
      delivery.run(marks: marks) { [mailbox] in
        mailbox.noteProgress()
        if let notice = $0 { mailbox.post(.notice(notice)) }
      }
      mailbox.send(.delivered(delivery))
      next = state.change { state in
        state.delivered[delivery.number] = delivery.isUndo ? delivery.remaining : delivery.parcels
        state.queue.removeFirst()
        return state.queue.first
      }
      mailbox.endChange()
    }
  }
}
