#include "classes/classes.h"
#include "help.h"
#include "register.h"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

static const gd_class *const classes[] = {&gd_diagram_class, &gd_map_class, &gd_search_class,
                                          &gd_flood_class, &gd_crowd_class};
static const size_t class_count = sizeof classes / sizeof classes[0];
static bool is_running;

static gd_variant singleton(const char *class_name)
{
    gd_variant name = gd_name(class_name);
    GDExtensionObjectPtr object = godot.global_get_singleton(gd_inside(&name));
    gd_release(&name);
    return gd_wrap(GD_VARIANT(OBJECT), &object);
}

static bool has_double_precision(void)
{
    const gd_variant os = singleton("OS");
    gd_variant feature = gd_name("double");
    const bool has_it = gd_send(&os, "has_feature", &feature, 1);
    gd_release(&feature);
    return has_it;
}

// Reads a project setting that is true by default, and has the editor list it.
static bool read_setting(const char *name)
{
    const gd_variant settings = singleton("ProjectSettings");
    gd_variant pair[] = {gd_name(name), gd_wrap(GD_VARIANT(BOOL), &(GDExtensionBool){true})};
    if (!gd_send(&settings, "has_setting", pair, 1)) gd_send(&settings, "set_setting", pair, 2);
    gd_send(&settings, "set_initial_value", pair, 2);
    gd_send(&settings, "set_as_basic", pair, 2);
    gd_send(&settings, "set_restart_if_changed", pair, 2);
    const bool is_set = gd_send(&settings, "get_setting_with_override", pair, 1);
    gd_release(pair);
    return is_set;
}

// Gives the reason if it cannot.
static const char *start(void)
{
    if (has_double_precision())
        return "voroflood reads vectors as 32-bit floats, so it needs a build of Godot with single "
               "precision";
    const bool uses_gpu = read_setting("voroflood/compute/use_gpu");
    if (gd_start_context(uses_gpu ? VF_BACKEND_AUTO : VF_BACKEND_CPU) != VF_OK)
        return vf_last_error();
    for (size_t i = 0; i < class_count; i++) gd_register(classes[i]);
    is_running = true;
    return NULL;
}

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    const char *failure = level == GDEXTENSION_INITIALIZATION_SCENE ? start() : NULL;
    if (failure) godot.print_error(failure, "initialize", "voroflood", 0, true);
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && is_running)
        for (size_t i = 0; i < class_count; i++) gd_load_help(classes[i]);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE || !is_running) return;
    is_running = false;
    // Godot needs an object's class to free it.
    if (!gd_stop_context()) return;
    for (size_t i = 0; i < class_count; i++) gd_unregister(classes[i]);
    gd_free_bindings();
}

EXPORT GDExtensionBool voroflood_godot_init(GDExtensionInterfaceGetProcAddress get,
                                            GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialization);

GDExtensionBool voroflood_godot_init(GDExtensionInterfaceGetProcAddress get,
                                     GDExtensionClassLibraryPtr library,
                                     GDExtensionInitialization *initialization)
{
    gd_load_engine(get, library);
    *initialization = (GDExtensionInitialization){
        .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
        .initialize = initialize,
        .deinitialize = deinitialize,
    };
    return true;
}
