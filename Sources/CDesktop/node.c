// The ATK objects. They answer from the last outline, so a reader never waits for a frame.
#include "reader.h"

static const AtkRole roles[] = {
    [FV_ROLE_WINDOW] = ATK_ROLE_FRAME,
    [FV_ROLE_TOOLBAR] = ATK_ROLE_TOOL_BAR,
    [FV_ROLE_BUTTON] = ATK_ROLE_PUSH_BUTTON,
    [FV_ROLE_TOGGLE] = ATK_ROLE_TOGGLE_BUTTON,
    [FV_ROLE_LIST] = ATK_ROLE_LIST,
    [FV_ROLE_ITEM] = ATK_ROLE_LIST_ITEM,
    [FV_ROLE_PICTURE] = ATK_ROLE_IMAGE,
    [FV_ROLE_MENU] = ATK_ROLE_MENU,
    [FV_ROLE_MENU_ITEM] = ATK_ROLE_MENU_ITEM,
    [FV_ROLE_CHECKED_MENU_ITEM] = ATK_ROLE_CHECK_MENU_ITEM,
    [FV_ROLE_DIALOG] = ATK_ROLE_DIALOG,
    [FV_ROLE_PANEL] = ATK_ROLE_PANEL,
    [FV_ROLE_LABEL] = ATK_ROLE_LABEL,
    [FV_ROLE_FIELD] = ATK_ROLE_ENTRY,
    [FV_ROLE_STATUS] = ATK_ROLE_STATUSBAR,
    [FV_ROLE_ANNOUNCEMENT] = ATK_ROLE_NOTIFICATION,
};

static GObjectClass *superclass;

static fv_entry *entry_of(void *node) { return ((fv_node *)node)->entry; }

static const char *get_name(AtkObject *self) { return entry_of(self)->name; }
static const char *get_description(AtkObject *self) { return entry_of(self)->description; }
static AtkObject *get_parent(AtkObject *self) { return (AtkObject *)((fv_node *)self)->parent; }
static int get_n_children(AtkObject *self) { return ((fv_node *)self)->children->len; }

static AtkObject *ref_child(AtkObject *self, int place) {
  GPtrArray *children = ((fv_node *)self)->children;
  // None is floating, so this is a plain reference. `g_object_ref` is a macro.
  return (guint)place < children->len ? (fv_atk.object_ref_sink)(children->pdata[place]) : NULL;
}

static int get_index_in_parent(AtkObject *self) {
  fv_node *parent = ((fv_node *)self)->parent;
  guint place;
  return parent && g_ptr_array_find(parent->children, self, &place) ? (int)place : -1;
}

static AtkStateSet *ref_state_set(AtkObject *self) {
  AtkStateSet *set = fv_atk.state_set_new();
  const fv_node *node = (fv_node *)self;
  uint64_t states = node->is_gone ? 0 : fv_entry_states(node->entry);
  if (node->is_gone && !node->parent) fv_atk.state_set_add_state(set, ATK_STATE_DEFUNCT);
  for (int state = 0; state < 64; state++) {
    if (states >> state & 1) fv_atk.state_set_add_state(set, state);
  }
  return set;
}

static void finalize(GObject *self) {
  fv_entry_free(entry_of(self));
  g_ptr_array_unref(((fv_node *)self)->children);
  superclass->finalize(self);
}

static void class_init(void *class, void *unused) {
  superclass = fv_atk.type_class_peek_parent(class);
  ((GObjectClass *)class)->finalize = finalize;
  AtkObjectClass *object = class;
  object->get_name = get_name;
  object->get_description = get_description;
  object->get_parent = get_parent;
  object->get_n_children = get_n_children;
  object->ref_child = ref_child;
  object->get_index_in_parent = get_index_in_parent;
  object->ref_state_set = ref_state_set;
}

static void get_extents(AtkComponent *component, int *x, int *y, int *width, int *height,
                        AtkCoordType origin) {
  const fv_node *self = (fv_node *)component, *window = self;
  while (window->parent && window->entry->object.role != FV_ROLE_WINDOW) window = window->parent;
  const fv_object *object = &self->entry->object;
  *x = self == window ? 0 : object->x;
  *y = self == window ? 0 : object->y;
  *width = object->width;
  *height = object->height;
  if (origin == ATK_XY_SCREEN || (origin == ATK_XY_PARENT && self == window)) {
    *x += window->entry->object.x;
    *y += window->entry->object.y;
  } else if (origin == ATK_XY_PARENT && self->parent != window) {
    *x -= self->parent->entry->object.x;
    *y -= self->parent->entry->object.y;
  }
}

static gboolean ask(fv_node *self, const char *action) {
  if (self->is_gone || !self->entry->object.is_enabled) return FALSE;
  fv_reader.act(fv_reader.context, self->entry->object.number, action);
  return TRUE;
}

static gboolean grab_focus(AtkComponent *self) {
  return entry_of(self)->object.is_focusable && ask((fv_node *)self, NULL);
}

static void component_init(void *interface, void *unused) {
  ((AtkComponentIface *)interface)->get_extents = get_extents;
  ((AtkComponentIface *)interface)->grab_focus = grab_focus;
}

static int get_n_actions(AtkAction *self) { return entry_of(self)->actions->len / 2; }

static const char *action_text(AtkAction *self, int place, int part) {
  if (place < 0 || place >= get_n_actions(self)) return NULL;
  return entry_of(self)->actions->pdata[2 * place + part];
}

static const char *action_name(AtkAction *self, int place) { return action_text(self, place, 0); }
static const char *action_title(AtkAction *self, int place) { return action_text(self, place, 1); }

static const char *action_keys(AtkAction *self, int place) {
  return place == 0 ? entry_of(self)->shortcut : NULL;
}

static gboolean do_action(AtkAction *self, int place) {
  const char *name = action_name(self, place);
  return name && ask((fv_node *)self, name);
}

static void action_init(void *interface, void *unused) {
  AtkActionIface *action = interface;
  action->get_n_actions = get_n_actions;
  action->get_name = action_name;
  action->get_localized_name = action_title;
  action->get_description = action_title;
  action->get_keybinding = action_keys;
  action->do_action = do_action;
}

static GType subtype(GType parent, const char *name, GClassInitFunc init) {
  return fv_atk.type_register_static_simple(parent, name, sizeof(AtkObjectClass), init,
                                            sizeof(fv_node), NULL, 0);
}

static GType conforming(GType type, GType interface, GInterfaceInitFunc init) {
  fv_atk.type_add_interface_static(type, interface, &(GInterfaceInfo){.interface_init = init});
  return type;
}

static GType plain_type, part_type, window_type, field_type;

static fv_node *make(GType type, AtkRole role, fv_entry *entry) {
  fv_node *node = fv_atk.object_new(type, NULL);
  node->base.role = role;
  node->entry = entry;
  node->children = g_ptr_array_new();
  return node;
}

fv_node *fv_application(void) {
  static fv_node *application;
  if (application) return application;
  plain_type = subtype(fv_atk.object_get_type(), "FluidviewObject", class_init);
  part_type = subtype(plain_type, "FluidviewPart", NULL);
  conforming(part_type, fv_atk.component_get_type(), component_init);
  conforming(part_type, fv_atk.action_get_type(), action_init);
  window_type =
      conforming(subtype(part_type, "FluidviewWindow", NULL), fv_atk.window_get_type(), NULL);
  field_type = conforming(subtype(part_type, "FluidviewField", NULL), fv_atk.text_get_type(),
                          fv_text_interface_init);
  fv_entry *entry = fv_entry_new((fv_object){.is_enabled = true}, "Fluidview", "", "", "");
  return application = make(plain_type, ATK_ROLE_APPLICATION, entry);
}

fv_node *fv_node_new(fv_entry *entry) {
  fv_role role = entry->object.role;
  return make(role == FV_ROLE_WINDOW ? window_type : role == FV_ROLE_FIELD ? field_type : part_type,
              roles[role], entry);
}
