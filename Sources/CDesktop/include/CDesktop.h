// The desktop's session bus and its screen reader. Each has a thread, from which it calls back.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { FV_SCHEME_UNKNOWN, FV_SCHEME_DARK, FV_SCHEME_LIGHT } fv_scheme;

typedef struct {
  void *context;
  /// Null not to ask. It is called even where there is no portal, unless something hangs.
  void (*scheme)(void *context, fv_scheme scheme);
  void (*reader)(void *context, bool is_running);
} fv_session_listener;

/// Follows the session's settings from now on, and starts no bus or service. False if there is no
/// bus, and then nothing is loaded or called.
bool fv_watch_session(fv_session_listener listener);

typedef struct {
  void *context;
  /// Outlines can be published from now on.
  void (*ready)(void *context);
  /// `action` is one of the object's own, or null to give it the focus.
  void (*act)(void *context, uint64_t number, const char *action);
  /// The time given to `fv_remind` has passed.
  void (*reminded)(void *context);
} fv_reader_listener;

/// Loads ATK and its bridge. Call it once, after the window has opened.
void fv_start_reader(fv_reader_listener listener);
void fv_remind(unsigned milliseconds);

/// From now on the reader hears each key before SDL queues it, and may keep it. Call it while SDL's
/// queue is empty, since SDL clears that.
void fv_forward_keys(void);

typedef enum {
  FV_ROLE_WINDOW,
  FV_ROLE_TOOLBAR,
  FV_ROLE_BUTTON,
  FV_ROLE_TOGGLE,
  FV_ROLE_LIST,
  FV_ROLE_ITEM,
  FV_ROLE_PICTURE,
  FV_ROLE_MENU,
  FV_ROLE_MENU_ITEM,
  FV_ROLE_CHECKED_MENU_ITEM,
  FV_ROLE_DIALOG,
  FV_ROLE_PANEL,
  FV_ROLE_LABEL,
  FV_ROLE_FIELD,
  FV_ROLE_STATUS,
  /// Its name is spoken as it is added.
  FV_ROLE_ANNOUNCEMENT,
} fv_role;

typedef struct {
  /// The same from one outline to the next, and never used again. The window's parent is 0.
  uint64_t number, parent;
  fv_role role;
  /// In the screen's units, from the window's top left. The window's own place is on the screen.
  int32_t x, y, width, height;
  bool is_enabled, is_showing, is_checked, is_focusable, is_focused, is_active;
} fv_object;

/// All the objects of one outline, with each parent before its children.
typedef struct fv_tree fv_tree;

fv_tree *fv_tree_new(void);
void fv_tree_add(fv_tree *tree, fv_object object, const char *name,
                 const char *description, const char *text, const char *shortcut);
/// To the object that was added last.
void fv_tree_add_action(fv_tree *tree, const char *name, const char *title);
/// Takes it over, and tells the reader how it differs from the last.
void fv_tree_publish(fv_tree *tree);
