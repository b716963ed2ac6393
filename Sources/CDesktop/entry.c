#include "reader.h"

#define STATE(name) (UINT64_C(1) << ATK_STATE_##name)

fv_entry *fv_entry_new(fv_object object, const char *name, const char *description,
                       const char *text, const char *shortcut) {
  fv_entry *entry = g_new(fv_entry, 1);
  // ATK's form is "mnemonic;path;shortcut".
  *entry = (fv_entry){object,
                      g_strdup(name),
                      g_strdup(description),
                      g_strdup(text),
                      *shortcut ? g_strconcat(";;", shortcut, NULL) : NULL,
                      g_ptr_array_new_with_free_func(g_free)};
  return entry;
}

void fv_entry_free(fv_entry *entry) {
  g_free(entry->name);
  g_free(entry->description);
  g_free(entry->text);
  g_free(entry->shortcut);
  g_ptr_array_unref(entry->actions);
  g_free(entry);
}

uint64_t fv_entry_states(const fv_entry *entry) {
  const fv_object *object = &entry->object;
  uint64_t states = STATE(VISIBLE);
  if (object->is_enabled) states |= STATE(ENABLED) | STATE(SENSITIVE);
  if (object->is_showing) states |= STATE(SHOWING);
  if (object->is_checked) states |= STATE(CHECKED);
  if (object->is_focusable) states |= STATE(FOCUSABLE);
  if (object->is_focused) states |= STATE(FOCUSED);
  if (object->is_active) states |= STATE(ACTIVE);
  if (object->role == FV_ROLE_DIALOG) states |= STATE(MODAL);
  if (object->role == FV_ROLE_FIELD) states |= STATE(EDITABLE) | STATE(SINGLE_LINE);
  return states;
}
