import Glibc
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct DateTextTests {
  @Test func theCalendarAgreesWithTheCLibrary() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<5000 {
      var seconds = Int.random(in: -6_000_000_000...8_000_000_000, using: &random)
      var parts = tm()
      localtime_r(&seconds, &parts)
      let date = try #require(ShotDate(secondsSince1970: seconds))
      #expect(
        date.local
          == LocalTime(
            year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday),
            hour: Int(parts.tm_hour), minute: Int(parts.tm_min), second: Int(parts.tm_sec)))
      #expect(date.instant == seconds * 1000 && ShotDate(bits: date.bits) == date)
      // Only an hour that the clocks repeat has another reading.
      #expect(LocalTime(secondsSince1970: ShotDate(date.local).instant / 1000) == date.local)
    }
    #expect([0, -1, .max].allSatisfy { ShotDate(bits: $0) == nil })
    #expect(ShotDate(secondsSince1970: .max) == nil)
  }

  @Test func offsetsOrderByTheInstantAndKeepTheirOwnDay() throws {
    let tokyo = try #require(ShotDate(text: "2024-01-01T07:00:00.25+09:00"))
    let york = try #require(ShotDate(text: "2023-12-31T19:00-0500"))
    #expect(tokyo.instant == 1_704_060_000_250 && york.instant == 1_704_067_200_000)
    #expect([tokyo, york].map(\.local.isoDayText) == ["2024-01-01", "2023-12-31"])
    #expect(ShotDate(bits: york.bits)?.offsetMinutes == -300)
  }

  @Test(
    arguments: [
      ("2019:01:01 24:06:00", "2019-01-01T00:06:00"), ("1964", "1964-01-01T00:00:00"),
      ("1964-07", "1964-07-01T00:00:00"), ("1964:00:00 00:00:00", "1964-01-01T00:00:00"),
      ("\n 2003-04-05T11:00Z", "2003-04-05T11:00:00"), ("2003/4/5 9:07:01", "2003-04-05T09:07:01"),
      ("2020:02:29   :  :  ", "2020-02-29T00:00:00"), ("2021:02:29 10:00:00", nil),
      ("0000:00:00 00:00:00", nil), ("    :  :     :  :  ", nil), ("0001-01-01T00:00:00Z", nil),
      ("2025:13:01", nil), ("2025:01:01 25:00:00", nil), ("1434369600", nil), ("", nil),
    ] as [(String, String?)])
  func tagsAreReadAsTheyAreWritten(text: String, expected: String?) {
    #expect(ShotDate(text: text)?.local.isoText == expected)
  }

  @Test(arguments: [
    "Screenshot_20180304-221500.png", "Screenshot_2018-03-04-22-15-00-123_com.android.chrome.jpg",
    "Screenshot from 2018-03-04 22-15-00.png", "Screenshot 2018-03-04 221500.png",
    "Screenshot 2018-03-04 at 22.15.00.png", "Screen Shot 2018-03-04 at 10.15.00 PM.png",
    "Screenshot 2018-03-04 at 10.15.00\u{202F}PM (2).png",
    "Bildschirmfoto 2018-03-04 um 22.15.00.png",
    "Captura de pantalla 2018-03-04 a las 10.15.00 p. m..png", "스크린샷 2018-03-04 오후 10.15.00.png",
    "WhatsApp Image 2018-03-04 at 22.15.00 (1).jpeg", "signal-2018-03-04-221500.jpg",
    "signal-2018-03-04-22-15-00-123.jpg", "photo_2018-03-04_22-15-00.jpg",
    "photo_12@04-03-2018_22-15-00.jpg", "IMG_20180304_221500.JPG", "IMG_20180304_221500123_HDR.jpg",
    "IMG20180304221500.jpg", "20180304_221500(0).jpg", "20180304T221500Z.png", "201803042215.jpg",
    "20180304_22h15m00s_grim.png", "2018-03-04-221500_1920x1080_scrot.png",
    "2018-03-04 22.15.00.jpg",
    "00001IMG_00001_BURST20180304221500123.jpg", "WP_20180304_22_15_00_Pro.jpg",
    "DJI_20180304221500_0001_D.JPG",
  ])
  func aNameGivesItsDateAndTime(name: String) {
    #expect(NameDate.find(in: FilePath(name))?.local.isoText == "2018-03-04T22:15:00")
  }

  @Test(arguments: [
    "IMG-20180304-WA0003.jpg", "IMG-20180304-WA001215.jpg", "2018-03-04 party.jpg",
    "Urlaub 04.03.2018.jpg", "scan_2018_03_04_0012.png",
    "Screen Shot 2018-03-04 at 12.00.00 AM.png",
    "20180304-0007.jpg", "2018-03-04 (12).jpg",
  ])
  func aNameMayGiveOnlyTheDay(name: String) {
    #expect(NameDate.find(in: FilePath(name))?.local.isoText == "2018-03-04T00:00:00")
  }

  @Test(arguments: [
    "PXL_20180304_221500000.MP.jpg", "FB_IMG_1520201700000.jpg", "mmexport1520201700000.jpg",
  ])
  func someNamesGiveAnInstant(name: String) {
    #expect(NameDate.find(in: FilePath(name)) == ShotDate(secondsSince1970: 1_520_201_700))
  }

  @Test(arguments: [
    "IMG_2018.jpg", "DSC_00001231.jpg", "12345678.jpg", "20181304.jpg", "20180230.jpg",
    "29990101.jpg",
    "19000101.jpg", "a3f20180304b9c1d2e4f5a6b7c8d9e0f.jpg",
    "20180304-1a2b-4c3d-8e9f-0123456789ab.jpg",
    "20180304_10154321987654321_123456789_n.jpg", "20180304123_abcdef1234_o.jpg",
    "1520201700000.jpg",
    "Snapchat-2018030412.jpg", "received_2018030422150012.jpeg", "20180304991500.jpg",
    "03-04-2018.jpg",
    "x7k20180304q.png", "1920x1080.png", "v1.2.3.png", "", "7",
  ])
  func countersAndIDsAreNotDates(name: String) {
    #expect(NameDate.find(in: FilePath(name)) == nil)
  }

  @Test func mutatedNamesAndTagsGiveRealDatesOrNone() {
    var mutator = ByteMutator(seed: 8)
    let dates = (0..<2000).flatMap { _ in
      [
        NameDate.find(
          in: FilePath(bytes: mutator.mutate(Array("a 2018-03-04 at 1.15.00 PM".utf8)))),
        ShotDate(
          text: FilePath(bytes: mutator.mutate(Array("2024-01-31T07:00:00.2+09:00".utf8))).text),
      ].compactMap { $0 }
    }
    #expect(dates.count > 200)
    #expect(dates.allSatisfy { $0.local.isOnCalendar && ShotDate(bits: $0.bits) == $0 })
  }
}
