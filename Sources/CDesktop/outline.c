// Brings the nodes into line with each new outline, and tells the reader what has changed.
#include <string.h>

#include "reader.h"

/// From this version of ATK on, the desktop's Orca speaks the "announcement" signal.
enum { ANNOUNCING_VERSION = 50 };
/// Milliseconds for which a node still answers after it has gone. Orca asks about the focus that it
/// leaves, and if that fails, takes the next object at the same address for dead too.
enum { LINGERING = 5000 };

struct fv_tree {
  GPtrArray *entries;
};

/// The nodes of the last outline, in its order.
static GPtrArray *nodes;

fv_tree *fv_tree_new(void) {
  fv_tree *tree = g_new(fv_tree, 1);
  tree->entries = g_ptr_array_new();
  return tree;
}

void fv_tree_add(fv_tree *tree, fv_object object, const char *name,
                 const char *description, const char *text, const char *shortcut) {
  g_ptr_array_add(tree->entries, fv_entry_new(object, name, description, text, shortcut));
}

void fv_tree_add_action(fv_tree *tree, const char *name, const char *title) {
  fv_entry *last = tree->entries->pdata[tree->entries->len - 1];
  g_ptr_array_add(last->actions, g_strdup(name));
  g_ptr_array_add(last->actions, g_strdup(title));
}

/// A node on its way from one outline to the next.
typedef struct {
  fv_node *node;
  /// Null for a new one.
  fv_entry *old;
  GPtrArray *children;
} change;

static void tell_state(fv_node *node, AtkStateType state, bool is_set) {
  fv_atk.object_notify_state_change(&node->base, state, is_set);
}

static void tell_active(fv_node *window, bool is_active) {
  tell_state(window, ATK_STATE_ACTIVE, is_active);
  fv_atk.signal_emit_by_name(window, is_active ? "activate" : "deactivate");
}

static void remove_child(fv_node *parent, guint place) {
  fv_node *child = g_ptr_array_remove_index(parent->children, place);
  fv_atk.signal_emit_by_name(parent, "children-changed::remove", place, child);
}

/// One step at a time, since the reader applies each to its own copy.
static void set_children(fv_node *parent, GPtrArray *wanted, bool is_known) {
  GPtrArray *children = parent->children;
  for (guint place = children->len; place-- > 0;) {
    if (((fv_node *)children->pdata[place])->is_gone) remove_child(parent, place);
  }
  for (guint place = 0, later; place < wanted->len; place++) {
    fv_node *child = wanted->pdata[place];
    if (place < children->len && children->pdata[place] == child) continue;
    if (g_ptr_array_find(children, child, &later)) remove_child(parent, later);
    g_ptr_array_insert(children, place, child);
    if (is_known) fv_atk.signal_emit_by_name(parent, "children-changed::add", place, child);
  }
}

/// All but a gain of the focus, which comes last.
static void tell_differences(fv_node *node, const fv_entry *old) {
  const fv_entry *new = node->entry;
  uint64_t states = fv_entry_states(new), changed = states ^ fv_entry_states(old);
  for (int state = 0; state < 64; state++) {
    if (!(changed >> state & 1) || (state == ATK_STATE_FOCUSED && new->object.is_focused)) continue;
    if (state == ATK_STATE_ACTIVE) {
      tell_active(node, new->object.is_active);
    } else {
      tell_state(node, state, states >> state & 1);
    }
  }
  GObject *object = (GObject *)node;
  if (strcmp(old->name, new->name)) fv_atk.object_notify(object, "accessible-name");
  if (strcmp(old->description, new->description)) {
    fv_atk.object_notify(object, "accessible-description");
  }
  if (new->object.role == FV_ROLE_FIELD) fv_text_changed(node, old->text);
}

static void announce(fv_node *node) {
  if (fv_atk.signal_lookup("announcement", fv_atk.object_get_type())) {
    fv_atk.signal_emit_by_name(node->parent, "announcement", node->entry->name);
  }
  // An older Orca speaks a notification that begins to show. A newer one would say it twice.
  if (fv_atk.get_minor_version() < ANNOUNCING_VERSION) tell_state(node, ATK_STATE_SHOWING, true);
}

static void tell_changes(const change *changes, guint count) {
  for (const change *each = changes; each < changes + count; each++) {
    if (each->old) {
      tell_differences(each->node, each->old);
    } else if (each->node->entry->object.is_active) {
      tell_active(each->node, true);
    }
  }
  for (const change *each = changes; each < changes + count; each++) {
    if (each->node->entry->object.is_focused && !(each->old && each->old->object.is_focused)) {
      tell_state(each->node, ATK_STATE_FOCUSED, true);
    }
  }
  // After the focus, whose speech would cut them short.
  for (const change *each = changes; each < changes + count; each++) {
    if (!each->old && each->node->entry->object.role == FV_ROLE_ANNOUNCEMENT) announce(each->node);
  }
}

/// Gives each entry to its node, and leaves the other nodes gone. The application is the first.
static change *match(GPtrArray *entries) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_autoptr(GHashTable) parents = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < nodes->len; i++) {
    fv_node *node = nodes->pdata[i];
    node->is_gone = true;
    g_hash_table_insert(known, &node->entry->object.number, node);
  }
  change *changes = g_new(change, entries->len + 1);
  changes[0] = (change){fv_application(), fv_application()->entry, g_ptr_array_new()};
  g_hash_table_insert(parents, &changes[0].old->object.number, changes);
  for (guint i = 0; i < entries->len; i++) {
    fv_entry *entry = entries->pdata[i];
    fv_node *node = g_hash_table_lookup(known, &entry->object.number);
    change *each = changes + i + 1, *parent = g_hash_table_lookup(parents, &entry->object.parent);
    *each = node ? (change){node, node->entry} : (change){fv_node_new(entry)};
    each->children = g_ptr_array_new();
    each->node->entry = entry;
    each->node->parent = parent->node;
    each->node->is_gone = false;
    g_ptr_array_add(parent->children, each->node);
    g_hash_table_insert(parents, &entry->object.number, each);
  }
  return changes;
}

static gboolean let_go(void *argument) {
  GPtrArray *gone = argument;
  for (guint i = gone->len; i-- > 0;) {
    fv_node *node = gone->pdata[i];
    node->parent = NULL;
    tell_state(node, ATK_STATE_DEFUNCT, true);
    fv_atk.object_unref(node);
  }
  g_ptr_array_unref(gone);
  return G_SOURCE_REMOVE;
}

static void retire_gone_nodes(void) {
  GPtrArray *gone = g_ptr_array_new();
  for (guint i = 0; i < nodes->len; i++) {
    fv_node *node = nodes->pdata[i];
    if (!node->is_gone) continue;
    if (node->entry->object.is_focused) tell_state(node, ATK_STATE_FOCUSED, false);
    g_ptr_array_set_size(node->children, 0);
    g_ptr_array_add(gone, node);
  }
  if (gone->len) {
    fv_on_reader_thread_after(LINGERING, let_go, gone);
  } else {
    g_ptr_array_unref(gone);
  }
}

static gboolean apply(void *argument) {
  fv_tree *tree = argument;
  guint count = tree->entries->len;
  if (!nodes) nodes = g_ptr_array_new();
  change *changes = match(tree->entries);
  // Children first, so that a new branch is whole when the reader hears of it.
  for (change *each = changes + count + 1; each-- > changes;) {
    set_children(each->node, each->children, each->old != NULL);
    g_ptr_array_unref(each->children);
  }
  retire_gone_nodes();
  tell_changes(changes + 1, count);
  g_ptr_array_set_size(nodes, 0);
  for (change *each = changes + 1; each <= changes + count; each++) {
    g_ptr_array_add(nodes, each->node);
    if (each->old) fv_entry_free(each->old);
  }
  g_free(changes);
  g_ptr_array_unref(tree->entries);
  g_free(tree);
  return G_SOURCE_REMOVE;
}

void fv_tree_publish(fv_tree *tree) { fv_on_reader_thread(apply, tree); }

void fv_repeat_focus(void) {
  for (guint i = 0; nodes && i < nodes->len; i++) {
    fv_node *node = nodes->pdata[i];
    if (node->entry->object.is_active) tell_active(node, true);
    if (node->entry->object.is_focused) tell_state(node, ATK_STATE_FOCUSED, true);
  }
}
