#include <gio/gio.h>

#include "../CLinux/late_binding.h"

// Its own header is in a folder that only gio-unix-2.0 names, which would link the library.
gboolean g_desktop_app_info_launch_uris_as_manager_with_fds(
    GAppInfo *application, GList *uris, GAppLaunchContext *context, GSpawnFlags flags,
    GSpawnChildSetupFunc setup, gpointer setup_data, void *pid_callback, gpointer pid_data,
    gint input, gint output, gint errors, GError **error);

#define FV_GIO_FUNCTIONS(F)                                                     \
  F(g_, content_type_guess) F(g_, app_info_get_all) F(g_, app_info_get_all_for_type) \
  F(g_, app_info_get_id) F(g_, app_info_get_display_name) F(g_, object_unref)   \
  F(g_, desktop_app_info_launch_uris_as_manager_with_fds)

FV_FUNCTION_TABLE(fv_gio, FV_GIO_FUNCTIONS)
