// The thread on which ATK's bridge answers a screen reader.
#include "reader.h"

fv_atk_functions fv_atk;
fv_reader_listener fv_reader;
AtkKeySnoopFunc fv_key_listener;
void *fv_key_listener_data;

static GMainContext *context;

static void attach(GSource *source, GSourceFunc work, void *argument) {
  g_source_set_priority(source, G_PRIORITY_DEFAULT);
  g_source_set_callback(source, work, argument, NULL);
  g_source_attach(source, context);
  g_source_unref(source);
}

void fv_on_reader_thread(GSourceFunc work, void *argument) {
  attach(g_idle_source_new(), work, argument);
}

void fv_on_reader_thread_after(unsigned milliseconds, GSourceFunc work, void *argument) {
  attach(g_timeout_source_new(milliseconds), work, argument);
}

static gboolean remind(void *unused) {
  fv_reader.reminded(fv_reader.context);
  return G_SOURCE_REMOVE;
}

void fv_remind(unsigned milliseconds) { fv_on_reader_thread_after(milliseconds, remind, NULL); }

static AtkObject *root(void) { return &fv_application()->base; }
static const char *toolkit_name(void) { return "Fluidview"; }
static const char *toolkit_version(void) { return "1"; }

static gboolean repeat_focus(void *unused) {
  fv_repeat_focus();
  return G_SOURCE_REMOVE;
}

/// The bridge calls this as its first client appears. It passes on no events before that.
static guint add_key_listener(AtkKeySnoopFunc listener, void *data) {
  fv_key_listener = listener;
  fv_key_listener_data = data;
  fv_on_reader_thread(repeat_focus, NULL);
  return 1;
}

static void remove_key_listener(guint number) { fv_key_listener = NULL; }

static _Thread_local bool is_reader_thread;
static guint (*add_hook)(GSignalEmissionHook hook, const char *event);
/// The bridge's hooks by their event's name, which ATK hands to a hook as its data.
static GData *hooks;

/// The GTK that draws libdecor's title bar emits ATK's signals too, from SDL's thread. The bridge
/// has no locks, so it mustn't hear those.
static gboolean relay(GSignalInvocationHint *hint, guint count, const GValue *values, void *event) {
  GSignalEmissionHook hook = is_reader_thread ? g_datalist_get_data(&hooks, event) : NULL;
  return !hook || hook(hint, count, values, event);
}

static guint add_relayed_hook(GSignalEmissionHook hook, const char *event) {
  g_datalist_set_data(&hooks, event, hook);
  return add_hook(relay, event);
}

/// That GTK may have started the bridge for itself, on the default context, which SDL's thread then
/// runs. So the bridge is taken from it, and given a context of its own.
static bool start_bridge(void) {
  AtkUtilClass *util = fv_atk.type_class_ref(fv_atk.util_get_type());
  while (!g_main_context_acquire(g_main_context_default())) g_usleep(1000);
  fv_atk.bridge_adaptor_cleanup();
  util->get_root = root;
  util->get_toolkit_name = toolkit_name;
  util->get_toolkit_version = toolkit_version;
  add_hook = util->add_global_event_listener;
  util->add_global_event_listener = add_relayed_hook;
  util->add_key_event_listener = add_key_listener;
  util->remove_key_event_listener = remove_key_listener;
  bool is_started = fv_atk.bridge_adaptor_init(NULL, NULL) == 0;
  if (is_started) fv_atk.bridge_set_event_context(context);
  g_main_context_release(g_main_context_default());
  return is_started;
}

static void *serve(void *unused) {
  is_reader_thread = true;
  // ATK and GObject are found through the bridge, which links them.
  if (!fv_atk_functions_find(&fv_atk, dlopen("libatk-bridge-2.0.so.0", RTLD_LAZY)) ||
      !start_bridge()) {
    return NULL;
  }
  fv_reader.ready(fv_reader.context);
  while (true) g_main_context_iteration(context, TRUE);
}

void fv_start_reader(fv_reader_listener listener) {
  fv_reader = listener;
  context = g_main_context_new();
  GThread *thread = g_thread_try_new("screen-reader", serve, NULL, NULL);
  if (thread) g_thread_unref(thread);
}
