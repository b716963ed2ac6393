#include "fv_gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct fv_gif {
  GifFileType *file;
  int transparent_index, repeat_count;
  int descriptor;
  off_t offset;  // Of the end of the buffer, in the file.
  size_t used, filled;
  uint8_t buffer[1 << 16];
  GifPixelType line[1 << 16];
};

static int read_bytes(GifFileType *file, GifByteType *bytes, int count) {
  fv_gif *gif = file->UserData;
  if (gif->filled - gif->used < (size_t)count) {
    gif->offset -= gif->filled - gif->used;
    ssize_t got = pread(gif->descriptor, gif->buffer, sizeof gif->buffer, gif->offset);
    gif->used = 0;
    gif->filled = got > 0 ? got : 0;
    gif->offset += gif->filled;
    if (gif->filled < (size_t)count) return 0;
  }
  memcpy(bytes, gif->buffer + gif->used, count);
  gif->used += count;
  return count;
}

fv_gif *fv_gif_open(int descriptor, int *width, int *height) {
  fv_gif *gif = calloc(1, sizeof *gif);
  if (!gif) return NULL;
  gif->descriptor = descriptor;
  gif->repeat_count = -1;
  gif->file = DGifOpen(gif, read_bytes, NULL);
  if (!gif->file) {
    free(gif);
    return NULL;
  }
  *width = gif->file->SWidth;
  *height = gif->file->SHeight;
  return gif;
}

void fv_gif_close(fv_gif *gif) {
  DGifCloseFile(gif->file, NULL);
  free(gif);
}

/// Each block starts with its length.
static bool read_extension(fv_gif *gif, GraphicsControlBlock *control) {
  int code;
  GifByteType *block;
  if (!DGifGetExtension(gif->file, &code, &block)) return false;
  if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, control);
  bool is_loop = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                 (!memcmp(block + 1, "NETSCAPE2.0", 11) || !memcmp(block + 1, "ANIMEXTS1.0", 11));
  while (block) {
    if (!DGifGetExtensionNext(gif->file, &block)) return false;
    if (is_loop && block && block[0] >= 3 && block[1] == 1)
      gif->repeat_count = block[2] | block[3] << 8;
  }
  return true;
}

fv_gif_step fv_gif_next(fv_gif *gif, fv_gif_image *image) {
  GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
  GifRecordType record;
  do {
    if (!DGifGetRecordType(gif->file, &record)) return FV_GIF_END;  // The trailer is often left off.
    if (record == TERMINATE_RECORD_TYPE) return FV_GIF_END;
    if (record == EXTENSION_RECORD_TYPE && !read_extension(gif, &control)) return FV_GIF_DAMAGED;
  } while (record != IMAGE_DESC_RECORD_TYPE);
  if (!DGifGetImageHeader(gif->file)) return FV_GIF_DAMAGED;
  const GifImageDesc *place = &gif->file->Image;
  gif->transparent_index = control.TransparentColor;
  *image = (fv_gif_image){{place->Left, place->Top, place->Width, place->Height},
                          control.DelayTime,
                          control.DisposalMode,
                          gif->repeat_count};
  return FV_GIF_IMAGE;
}

bool fv_gif_skip(fv_gif *gif) {
  GifByteType *block;
  do
    if (!DGifGetCodeNext(gif->file, &block)) return false;
  while (block);
  return true;
}

static bool draw_lines(fv_gif *gif, uint32_t *canvas, int width, int height) {
  const GifImageDesc *place = &gif->file->Image;
  if (place->Width == 0 || place->Height == 0) return false;
  const ColorMapObject *map = place->ColorMap ? place->ColorMap : gif->file->SColorMap;
  uint32_t colours[256];
  for (int i = 0; i < 256; i++) {
    GifColorType colour = map && i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
    colours[i] = 0xFF000000u | colour.Red << 16 | colour.Green << 8 | colour.Blue;
  }
  static const struct { int first, step; } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
  int visible = place->Width < width - place->Left ? place->Width : width - place->Left;
  for (int pass = place->Interlace ? 0 : 4; pass < (place->Interlace ? 4 : 5); pass++)
    for (int y = passes[pass].first; y < place->Height; y += passes[pass].step) {
      if (!DGifGetLine(gif->file, gif->line, place->Width)) return false;
      if (place->Top + y >= height) continue;
      uint32_t *row = canvas + (size_t)(place->Top + y) * width;
      for (int x = 0; x < visible; x++)
        if (gif->line[x] != gif->transparent_index) row[place->Left + x] = colours[gif->line[x]];
    }
  return true;
}

bool fv_gif_draw(fv_gif *gif, uint32_t *canvas, int width, int height) {
  off_t start = gif->offset - (gif->filled - gif->used);
  if (draw_lines(gif, canvas, width, height)) return true;
  // As in a browser, an image whose codes go wrong keeps the lines it has, and the rest play on.
  gif->offset = start;
  gif->used = gif->filled = 0;
  return fv_gif_skip(gif);
}
