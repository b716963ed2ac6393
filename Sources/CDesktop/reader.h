// What the screen reader's files share. All of it belongs to the reader's thread, but for the
// ways onto it. GObject's casting macros would link that library, so casts are plain.
#pragma once

#include <atk-bridge.h>
#include <atk/atk.h>

#include "../SystemLibraries/CLinux/late_binding.h"
#include "CDesktop.h"

#define FV_ATK_FUNCTIONS(F)                                                                     \
  F(atk_, bridge_adaptor_init) F(atk_, bridge_adaptor_cleanup) F(atk_, bridge_set_event_context) \
  F(atk_, util_get_type) F(atk_, object_get_type) F(atk_, component_get_type)                   \
  F(atk_, action_get_type) F(atk_, window_get_type) F(atk_, text_get_type)                      \
  F(atk_, state_set_new) F(atk_, state_set_add_state) F(atk_, object_notify_state_change)       \
  F(atk_, get_minor_version) F(g_, type_register_static_simple) F(g_, type_add_interface_static) \
  F(g_, type_class_ref) F(g_, type_class_peek_parent) F(g_, object_new) F(g_, object_ref_sink)  \
  F(g_, object_unref) F(g_, object_notify) F(g_, signal_emit_by_name) F(g_, signal_lookup)

FV_FUNCTION_TABLE(fv_atk_functions, FV_ATK_FUNCTIONS)
extern fv_atk_functions fv_atk;
extern fv_reader_listener fv_reader;

/// One object of an outline.
typedef struct {
  fv_object object;
  char *name, *description, *text, *shortcut;
  /// A name and a title for each.
  GPtrArray *actions;
} fv_entry;

/// What ATK sees of an entry. A reader may hold it after it has left the outline.
typedef struct fv_node {
  AtkObject base;
  fv_entry *entry;
  /// Null for the application, and for a node that has been let go.
  struct fv_node *parent;
  GPtrArray *children;
  bool is_gone;
} fv_node;

void fv_on_reader_thread(GSourceFunc work, void *argument);
void fv_on_reader_thread_after(unsigned milliseconds, GSourceFunc work, void *argument);

fv_entry *fv_entry_new(fv_object object, const char *name, const char *description,
                       const char *text, const char *shortcut);
void fv_entry_free(fv_entry *entry);
/// A bit for each `AtkStateType`.
uint64_t fv_entry_states(const fv_entry *entry);

/// Takes over the entry.
fv_node *fv_node_new(fv_entry *entry);
fv_node *fv_application(void);
void fv_text_interface_init(void *interface, void *unused);
/// Tells of the characters that differ.
void fv_text_changed(fv_node *node, const char *old);

/// For a reader that began to listen after the window became active.
void fv_repeat_focus(void);

/// Null while no reader listens. It returns true for a key that the reader keeps.
extern AtkKeySnoopFunc fv_key_listener;
extern void *fv_key_listener_data;
