import CCodecs
import Decoding
import Imaging
import Posix

/// One picture in a HEIF file, not yet decoded.
final class HEIFItem {
  /// Owns the parsed file, which its items share.
  private final class Context {
    let handle: OpaquePointer = heif_context_alloc()
    let file: MappedFile

    init(_ file: MappedFile) { self.file = file }

    deinit { heif_context_free(handle) }
  }

  let handle: OpaquePointer
  private let context: Context

  /// The file's main picture.
  convenience init(_ file: OpenFile) throws(PictureError) {
    let context = Context(try MappedFile(file, patches: HEIFItems(FileWindow(file))?.patches ?? []))
    try heif_context_read_from_memory_without_copy(
      context.handle, context.file.bytes.baseAddress, file.byteCount, nil
    ).check()
    var handle: OpaquePointer?
    try heif_context_get_primary_image_handle(context.handle, &handle).check()
    try self.init(handle, in: context)
  }

  private init(_ handle: OpaquePointer?, in context: Context) throws(PictureError) {
    guard let handle else { throw .damaged }
    self.handle = handle
    self.context = context
  }

  deinit { heif_image_handle_release(handle) }

  /// After the container's turns and crop.
  var size: PixelSize {
    PixelSize(
      width: Int(heif_image_handle_get_width(handle)),
      height: Int(heif_image_handle_get_height(handle)))
  }

  var hasAlpha: Bool { heif_image_handle_has_alpha_channel(handle) != 0 }
  var isPremultiplied: Bool { heif_image_handle_is_premultiplied_alpha(handle) != 0 }
  var bitCount: Int { Int(heif_image_handle_get_luma_bits_per_pixel(handle)) }

  var thumbnail: HEIFItem? {
    var identifier: heif_item_id = 0
    var thumbnail: OpaquePointer?
    guard heif_image_handle_get_list_of_thumbnail_IDs(handle, &identifier, 1) == 1,
      heif_image_handle_get_thumbnail(handle, identifier, &thumbnail).code == heif_error_Ok
    else { return nil }
    return try? HEIFItem(thumbnail, in: context)
  }

  /// From an ICC profile, or else an `nclx` box; nil when it has neither.
  var colourSpace: ColourSpace? {
    var profile = [UInt8](
      repeating: 0, count: heif_image_handle_get_raw_color_profile_size(handle))
    if !profile.isEmpty,
      heif_image_handle_get_raw_color_profile(handle, &profile).code == heif_error_Ok
    {
      return .profile(profile)
    }
    return codedColourSpace
  }

  var codedColourSpace: ColourSpace? {
    var codes: UnsafeMutablePointer<heif_color_profile_nclx>?
    guard heif_image_handle_get_nclx_color_profile(handle, &codes).code == heif_error_Ok
    else { return nil }
    return ColourSpace(consuming: codes)
  }
}

extension ColourSpace {
  /// Reads and frees what libheif returned.
  init?(consuming codes: UnsafeMutablePointer<heif_color_profile_nclx>?) {
    guard let codes else { return nil }
    self = .coded(
      primaries: Int(codes.pointee.color_primaries.rawValue),
      transfer: Int(codes.pointee.transfer_characteristics.rawValue))
    heif_nclx_color_profile_free(codes)
  }
}

extension heif_error {
  func check() throws(PictureError) {
    if code == heif_error_Ok { return }
    if subcode == heif_suberror_End_of_data { throw .incomplete }
    if subcode == heif_suberror_Security_limit_exceeded { throw .tooManyPixels }
    let isUnsupported: Bool =
      code == heif_error_Unsupported_feature || code == heif_error_Unsupported_filetype
    throw isUnsupported ? .unsupported : .damaged
  }
}
