// Speaks to the kernel directly, so libdrm lends only its header.
#include <SDL2/SDL.h>
#include <SDL2/SDL_syswm.h>
#include <errno.h>
#include <libdrm/drm.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>

#include "CDevices.h"

// More connectors than a card has, and more properties than a connector has.
enum { most = 64 };

static bool ask(int card, unsigned long request, void *argument) {
  while (ioctl(card, request, argument) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

static bool set_power(int card, uint32_t connector, uint64_t level) {
  uint32_t ids[most];
  uint64_t values[most];
  struct drm_mode_obj_get_properties list = {.props_ptr = (uintptr_t)ids,
                                             .prop_values_ptr = (uintptr_t)values,
                                             .count_props = most,
                                             .obj_id = connector,
                                             .obj_type = DRM_MODE_OBJECT_CONNECTOR};
  if (!ask(card, DRM_IOCTL_MODE_OBJ_GETPROPERTIES, &list)) return false;
  for (uint32_t i = 0; i < list.count_props && i < most; i++) {
    struct drm_mode_get_property property = {.prop_id = ids[i]};
    if (!ask(card, DRM_IOCTL_MODE_GETPROPERTY, &property)) return false;
    if (strcmp(property.name, "DPMS") != 0) continue;
    struct drm_mode_connector_set_property change = {
        .value = level, .prop_id = ids[i], .connector_id = connector};
    return ask(card, DRM_IOCTL_MODE_SETPROPERTY, &change);
  }
  return false;
}

bool fv_light_panels(void *window, bool is_lit) {
  SDL_SysWMinfo system;
  SDL_VERSION(&system.version);
  if (!SDL_GetWindowWMInfo(window, &system) || system.subsystem != SDL_SYSWM_KMSDRM) return false;
  const int card = system.info.kmsdrm.drm_fd;
  uint32_t connectors[most];
  struct drm_mode_card_res resources = {.connector_id_ptr = (uintptr_t)connectors,
                                        .count_connectors = most};
  if (!ask(card, DRM_IOCTL_MODE_GETRESOURCES, &resources)) return false;
  bool has_obeyed = false;
  for (uint32_t i = 0; i < resources.count_connectors && i < most; i++) {
    has_obeyed |= set_power(card, connectors[i], is_lit ? DRM_MODE_DPMS_ON : DRM_MODE_DPMS_OFF);
  }
  return has_obeyed;
}
