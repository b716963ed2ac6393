// The text of a field: one line, with the caret at its end. Offsets count code points.
#include "reader.h"

static const char *text_of(AtkText *self) { return ((fv_node *)self)->entry->text; }
static int get_length(AtkText *self) { return g_utf8_strlen(text_of(self), -1); }

static char *get_text(AtkText *self, int start, int end) {
  int length = get_length(self);
  end = end < 0 ? length : MIN(end, length);
  return g_utf8_substring(text_of(self), CLAMP(start, 0, end), end);
}

static gunichar get_character(AtkText *self, int offset) {
  if (offset < 0 || offset >= get_length(self)) return 0;
  return g_utf8_get_char(g_utf8_offset_to_pointer(text_of(self), offset));
}

static bool starts_word(AtkText *self, int offset) {
  return get_character(self, offset - 1) == ' ' && get_character(self, offset) != ' ';
}

static char *get_string(AtkText *self, int offset, AtkTextGranularity unit, int *start, int *end) {
  int length = get_length(self);
  *start = CLAMP(offset, 0, length);
  *end = MIN(*start + 1, length);
  if (unit == ATK_TEXT_GRANULARITY_WORD) {
    while (*start > 0 && !starts_word(self, *start)) --*start;
    while (*end < length && !starts_word(self, *end)) ++*end;
  } else if (unit != ATK_TEXT_GRANULARITY_CHAR) {
    *start = 0;
    *end = length;
  }
  return get_text(self, *start, *end);
}

/// The older form of the question, which Orca 43 asks.
static char *get_text_at(AtkText *self, int offset, AtkTextBoundary boundary, int *start,
                         int *end) {
  AtkTextGranularity unit = boundary == ATK_TEXT_BOUNDARY_CHAR       ? ATK_TEXT_GRANULARITY_CHAR
                            : boundary <= ATK_TEXT_BOUNDARY_WORD_END ? ATK_TEXT_GRANULARITY_WORD
                                                                     : ATK_TEXT_GRANULARITY_LINE;
  return get_string(self, offset, unit, start, end);
}

void fv_text_interface_init(void *interface, void *unused) {
  AtkTextIface *text = interface;
  text->get_text = get_text;
  text->get_character_count = get_length;
  text->get_caret_offset = get_length;
  text->get_character_at_offset = get_character;
  text->get_string_at_offset = get_string;
  text->get_text_at_offset = get_text_at;
}

void fv_text_changed(fv_node *node, const char *old) {
  const char *new = node->entry->text;
  int same = 0;
  for (; *old && g_utf8_get_char(old) == g_utf8_get_char(new); same++) {
    old = g_utf8_next_char(old);
    new = g_utf8_next_char(new);
  }
  int removed = g_utf8_strlen(old, -1), added = g_utf8_strlen(new, -1);
  if (removed) fv_atk.signal_emit_by_name(node, "text-remove", same, removed, old);
  if (added) fv_atk.signal_emit_by_name(node, "text-insert", same, added, new);
  if (removed || added) fv_atk.signal_emit_by_name(node, "text-caret-moved", same + added);
}
