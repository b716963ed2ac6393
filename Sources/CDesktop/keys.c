// Offers each key to the screen reader first, in X11's terms. That is how Orca gets its own
// commands, echoes what is typed, and knows when to stop talking.
#include <SDL2/SDL.h>
#include <linux/input-event-codes.h>

#include "reader.h"

/// How long a key waits for the reader's answer.
static const gint64 PATIENCE = 200 * G_TIME_SPAN_MILLISECOND;
/// X11's keycodes are the kernel's plus this.
enum { KEYCODE_OFFSET = 8 };

typedef struct {
  uint16_t code;
  /// For a key that types nothing, and for one of the keypad's with Num Lock.
  uint16_t symbol, number;
} key;

#define SAME(name) [SDL_SCANCODE_##name] = {KEY_##name}
#define NAMED(name, symbol) [SDL_SCANCODE_##name] = {KEY_##name, symbol}
#define OTHER(name, code, symbol) [SDL_SCANCODE_##name] = {KEY_##code, symbol}
#define PAD(digit, symbol) [SDL_SCANCODE_KP_##digit] = {KEY_KP##digit, symbol, 0xffb0 + digit}
#define FUNCTION(number) NAMED(F##number, 0xffbd + number)

static const key keys[SDL_NUM_SCANCODES] = {
    SAME(A), SAME(B), SAME(C), SAME(D), SAME(E), SAME(F), SAME(G), SAME(H), SAME(I), SAME(J),
    SAME(K), SAME(L), SAME(M), SAME(N), SAME(O), SAME(P), SAME(Q), SAME(R), SAME(S), SAME(T),
    SAME(U), SAME(V), SAME(W), SAME(X), SAME(Y), SAME(Z), SAME(0), SAME(1), SAME(2), SAME(3),
    SAME(4), SAME(5), SAME(6), SAME(7), SAME(8), SAME(9), SAME(SPACE), SAME(MINUS), SAME(COMMA),
    SAME(SLASH), SAME(BACKSLASH), SAME(SEMICOLON), SAME(APOSTROPHE), SAME(GRAVE),
    OTHER(EQUALS, EQUAL, 0), OTHER(PERIOD, DOT, 0), OTHER(LEFTBRACKET, LEFTBRACE, 0),
    OTHER(RIGHTBRACKET, RIGHTBRACE, 0), OTHER(NONUSBACKSLASH, 102ND, 0),
    NAMED(BACKSPACE, 0xff08), NAMED(TAB, 0xff09), OTHER(RETURN, ENTER, 0xff0d),
    OTHER(ESCAPE, ESC, 0xff1b), NAMED(HOME, 0xff50), NAMED(LEFT, 0xff51), NAMED(UP, 0xff52),
    NAMED(RIGHT, 0xff53), NAMED(DOWN, 0xff54), NAMED(PAGEUP, 0xff55), NAMED(PAGEDOWN, 0xff56),
    NAMED(END, 0xff57), NAMED(INSERT, 0xff63), NAMED(DELETE, 0xffff),
    OTHER(APPLICATION, COMPOSE, 0xff67), OTHER(NUMLOCKCLEAR, NUMLOCK, 0xff7f),
    NAMED(CAPSLOCK, 0xffe5), OTHER(LSHIFT, LEFTSHIFT, 0xffe1), OTHER(RSHIFT, RIGHTSHIFT, 0xffe2),
    OTHER(LCTRL, LEFTCTRL, 0xffe3), OTHER(RCTRL, RIGHTCTRL, 0xffe4), OTHER(LALT, LEFTALT, 0xffe9),
    OTHER(RALT, RIGHTALT, 0xffea), OTHER(LGUI, LEFTMETA, 0xffeb), OTHER(RGUI, RIGHTMETA, 0xffec),
    FUNCTION(1), FUNCTION(2), FUNCTION(3), FUNCTION(4), FUNCTION(5), FUNCTION(6), FUNCTION(7),
    FUNCTION(8), FUNCTION(9), FUNCTION(10), FUNCTION(11), FUNCTION(12),
    PAD(0, 0xff9e), PAD(1, 0xff9c), PAD(2, 0xff99), PAD(3, 0xff9b), PAD(4, 0xff96), PAD(5, 0xff9d),
    PAD(6, 0xff98), PAD(7, 0xff95), PAD(8, 0xff97), PAD(9, 0xff9a),
    [SDL_SCANCODE_KP_PERIOD] = {KEY_KPDOT, 0xff9f, 0xffae}, OTHER(KP_ENTER, KPENTER, 0xff8d),
    OTHER(KP_MULTIPLY, KPASTERISK, 0xffaa), OTHER(KP_PLUS, KPPLUS, 0xffab),
    OTHER(KP_MINUS, KPMINUS, 0xffad), OTHER(KP_DIVIDE, KPSLASH, 0xffaf),
};

/// Shared by the two threads, since either may be the last to need it.
typedef struct {
  AtkKeyEventStruct event;
  char text[8];
  bool is_answered, is_kept;
} offer;

static GMutex lock;
static GCond answered;
/// Offers that the reader's thread has yet to answer.
static unsigned open_count;

static gboolean ask_reader(void *argument) {
  offer *self = argument;
  bool is_kept = fv_key_listener && fv_key_listener(&self->event, fv_key_listener_data);
  g_mutex_lock(&lock);
  self->is_answered = true;
  self->is_kept = is_kept;
  open_count--;
  g_cond_signal(&answered);
  g_mutex_unlock(&lock);
  g_atomic_rc_box_release(self);
  return G_SOURCE_REMOVE;
}

/// X11's mask, which leaves out the key's own effect.
static guint modifiers(const SDL_KeyboardEvent *event) {
  static const struct {
    int held;
    SDL_Scancode left, right;
    guint mask;
  } all[] = {{KMOD_SHIFT, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT, 1},
             {KMOD_CAPS, .mask = 2},
             {KMOD_CTRL, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL, 4},
             {KMOD_ALT, SDL_SCANCODE_LALT, SDL_SCANCODE_RALT, 8},
             {KMOD_NUM, .mask = 16},
             {KMOD_GUI, SDL_SCANCODE_LGUI, SDL_SCANCODE_RGUI, 64}};
  SDL_Scancode own = event->keysym.scancode;
  guint mask = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
    bool is_own = own == all[i].left || own == all[i].right;
    if (is_own ? event->type == SDL_KEYUP : event->keysym.mod & all[i].held) mask |= all[i].mask;
  }
  return mask;
}

static offer *describe(const SDL_KeyboardEvent *event, key known) {
  offer *self = g_atomic_rc_box_new0(offer);
  guint symbol = known.number && event->keysym.mod & KMOD_NUM ? known.number : known.symbol;
  if (!symbol && g_unichar_validate(event->keysym.sym)) {
    bool is_capital = !(event->keysym.mod & KMOD_SHIFT) != !(event->keysym.mod & KMOD_CAPS);
    gunichar character = is_capital ? g_unichar_toupper(event->keysym.sym) : event->keysym.sym;
    g_unichar_to_utf8(character, self->text);
    symbol = character < 0x100 ? character : 0x1000000 | character;
  }
  self->event = (AtkKeyEventStruct){
      .type = event->type == SDL_KEYDOWN ? ATK_KEY_EVENT_PRESS : ATK_KEY_EVENT_RELEASE,
      .state = modifiers(event),
      .keyval = symbol,
      .length = strlen(self->text),
      .string = self->text,
      .keycode = known.code + KEYCODE_OFFSET,
      .timestamp = event->timestamp};
  return self;
}

static bool reader_keeps(const SDL_KeyboardEvent *event) {
  SDL_Scancode scancode = event->keysym.scancode;
  if ((unsigned)scancode >= SDL_NUM_SCANCODES || !keys[scancode].code) return false;
  offer *self = describe(event, keys[scancode]);
  gint64 deadline = g_get_monotonic_time() + PATIENCE;
  g_mutex_lock(&lock);
  // A reader that is still busy with an earlier key holds up no more of them.
  bool is_waiting = open_count++ == 0;
  fv_on_reader_thread(ask_reader, g_atomic_rc_box_acquire(self));
  while (is_waiting && !self->is_answered) {
    is_waiting = g_cond_wait_until(&answered, &lock, deadline);
  }
  bool is_kept = self->is_kept;
  g_mutex_unlock(&lock);
  g_atomic_rc_box_release(self);
  return is_kept;
}

/// SDL has room for only one.
static SDL_EventFilter earlier_filter;

static int filter(void *earlier_data, SDL_Event *event) {
  if (earlier_filter && !earlier_filter(earlier_data, event)) return 0;
  // A key's text follows it as an event of its own.
  static bool was_kept;
  switch (event->type) {
  case SDL_KEYDOWN: return !(was_kept = reader_keeps(&event->key));
  case SDL_KEYUP:
    was_kept = false;
    return !reader_keeps(&event->key);
  case SDL_TEXTINPUT: return !was_kept;
  default: return 1;
  }
}

void fv_forward_keys(void) {
  void *earlier_data = NULL;
  SDL_GetEventFilter(&earlier_filter, &earlier_data);
  SDL_SetEventFilter(filter, earlier_data);
}
