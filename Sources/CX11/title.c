// SDL 2 reads a title in the locale's encoding, and sets none in a locale that Xlib doesn't know.
#include <string.h>

#include "connection.h"

static bool is_ascii(const char *text) {
  while (*text && !(*text & 0x80)) text++;
  return !*text;
}

static void set_text(const fv_x11_connection *to, Atom property, Atom type, const char *text) {
  to->x.ChangeProperty(to->display, to->window, property, type, 8, PropModeReplace,
                       (const unsigned char *)text, (int)strlen(text));
}

bool fv_x11_set_title(void *window, const char *title) {
  fv_x11_connection to;
  if (!fv_x11_connect(&to, window)) return false;
  Atom utf8 = to.x.InternAtom(to.display, "UTF8_STRING", False);
  set_text(&to, to.x.InternAtom(to.display, "_NET_WM_NAME", False), utf8, title);
  set_text(&to, XA_WM_NAME, is_ascii(title) ? XA_STRING : utf8, title);
  to.x.Flush(to.display);
  return true;
}
