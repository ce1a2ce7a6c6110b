/* The public functions that create a tilth_mods, and choose its mods and settings. */
#include "bind/bind.h"
#include "loader/bundled.h"
#include "session/history/observer.h"
#include "vm/private_lua.h"

#include <string.h>

enum { PATH_SIZE = 4096 };

static tilth_status before_writing(tilth_world *world, void *user) {
    tilth_mods *mods = user;
    if (!mods->runtime || world != mods->world)
        return TILTH_OK;
    if (mods->history.needs_catch_up)
        return tilth_world_fail(world, TILTH_ERROR_MEMORY,
                                "memory ran out on going back; step or rewind again first");
    const char format[] = {(char)('0' + tb_world_info(world).hashing), 0};
    return tb_call_with_text(mods->runtime, TB_READ, TB_CALL_WRITE_BLOBS,
                             *format == '0' ? NULL : format, NULL, &mods->loss);
}

static tilth_status after_reading(tilth_world *world, void *user) {
    const tilth_mods *mods = user;
    if (!mods->runtime || world != mods->world)
        return TILTH_OK;
    return tilth_world_fail(world, TILTH_ERROR_STATE,
                            "this world has mods, so it must be loaded with tilth_mods_load");
}

tilth_status tilth_mods_find_bundled(char *path, size_t size) {
    char found[PATH_SIZE];
    tb_find_bundled(found, sizeof found);
    if (!path || strlen(found) >= size)
        return TILTH_ERROR_ARGUMENT;
    memcpy(path, found, strlen(found) + 1);
    return TILTH_OK;
}

void tilth_mods_options_init(tilth_mods_options *options, size_t size) {
    tilth_mods_options defaults = {.size = (uint32_t)size,

                                   .max_milliseconds = 1500,
                                   .max_instructions = 100000000,
                                   .max_lua_memory = UINT64_C(1) << 30,
                                   .max_storage = UINT64_C(512) << 20,
                                   .max_file = UINT64_C(64) << 20};
    if (!options)
        return;
    memset(options, 0, size);
    memcpy(options, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

/* Paths and values are bytes, so Jansson is told not to check them for UTF-8. */
static json_t *create_request(const char *bundled, const char *language) {
    char found[PATH_SIZE];
    tb_find_bundled(found, sizeof found);
    return json_pack("{s:[], s:{}, s:o, s:o}", "folders", "settings", "language",
                     json_string_nocheck(language ? language : ""), "bundled",
                     json_string_nocheck(bundled && *bundled ? bundled : found));
}

tilth_status tilth_mods_create(tilth_world *world, const tilth_mods_options *options,
                               tilth_mods **result) {
    if (!world || !result)
        return tilth_world_fail(world, TILTH_ERROR_ARGUMENT, "an argument is null");
    *result = NULL;
    TB_TRY(tb_check_idle(&(tilth_mods){.world = world}));
    if (options && options->size < sizeof options->size)
        return tilth_world_fail(world, TILTH_ERROR_ARGUMENT,
                                "the options were not filled in by their _init call");
    if (tb_open_lua())
        return tilth_world_fail(world, TILTH_ERROR_FILE, tb_open_lua());
    tilth_mods *mods = tilth_world_allocate(world, NULL, 0, sizeof *mods);
    if (!mods)
        return tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
    *mods = (tilth_mods){.world = world, .files = {.world = world, .options = &mods->options}};
    tilth_mods_options_init(&mods->options, sizeof mods->options);
    if (options)
        memcpy(&mods->options, options,
               options->size < sizeof *options ? options->size : sizeof *options);
    mods->request = create_request(mods->options.bundled, mods->options.language);
    tilth_status status = mods->request ? tb_history_attach(mods) : TILTH_ERROR_MEMORY;
    if (status == TILTH_OK)
        status = tilth_hook_add(world, TILTH_HOOK_WRITE, before_writing, mods);
    if (status == TILTH_OK)
        status = tilth_hook_add(world, TILTH_HOOK_READ, after_reading, mods);
    if (status != TILTH_OK) {
        tilth_mods_destroy(mods);
        return tilth_world_fail(world, status,
                                status == TILTH_ERROR_MEMORY
                                    ? NULL
                                    : "this world has mods, or another observer, already");
    }
    *result = mods;
    return TILTH_OK;
}

void tilth_mods_destroy(tilth_mods *mods) {
    if (tb_check_idle(mods) != TILTH_OK)
        return;
    tb_history_detach(mods);
    tilth_hook_remove(mods->world, TILTH_HOOK_WRITE, before_writing, mods);
    tilth_hook_remove(mods->world, TILTH_HOOK_READ, after_reading, mods);
    if (mods->runtime)
        tb_remove_listeners(mods->runtime);
    tb_runtime_destroy(mods->runtime);
    tb_files_free(&mods->files);
    tb_free_functions(mods->world, mods->functions);
    tb_text_free(mods->world, &mods->note);
    tb_text_free(mods->world, &mods->result);
    tb_text_free(mods->world, &mods->loss);
    json_decref(mods->described);
    json_decref(mods->request);
    json_decref(mods->sources);
    tb_bytes_free(mods->world, &mods->replay.records);
    tilth_world_destroy(mods->recording);
    tilth_world_allocate(mods->world, mods, sizeof *mods, 0);
}

tilth_status tilth_mods_add_function(tilth_mods *mods, const char *name, tilth_function_fn function,
                                     void *user) {
    TB_TRY(tb_check_argument(mods, function ? name : NULL));
    return tb_add_function(mods->world, &mods->functions, name, function, user);
}

static tilth_status stored(const tilth_mods *mods, int failed) {
    return failed ? tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL) : TILTH_OK;
}

tilth_status tilth_mods_add(tilth_mods *mods, const char *folder) {
    TB_TRY(tb_check_argument(mods, folder));
    if (!*folder)
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT,
                                "the folder of a mod cannot be empty");
    return stored(mods, json_array_append_new(json_object_get(mods->request, "folders"),
                                              json_string_nocheck(folder)));
}

tilth_status tilth_mods_remove(tilth_mods *mods, const char *folder) {
    TB_TRY(tb_check_argument(mods, folder));
    json_t *folders = json_object_get(mods->request, "folders");
    size_t count = json_array_size(folders);
    for (size_t i = count; i-- > 0;)
        if (strcmp(json_string_value(json_array_get(folders, i)), folder) == 0)
            json_array_remove(folders, i);
    return json_array_size(folders) < count
               ? TILTH_OK
               : tilth_world_fail(mods->world, TILTH_ERROR_UNKNOWN, "no such mod was asked for");
}

tilth_status tilth_mods_set(tilth_mods *mods, const char *setting, const char *value) {
    TB_TRY(tb_check_argument(mods, setting));
    json_t *settings = json_object_get(mods->request, "settings");
    if (value)
        return stored(mods,
                      json_object_set_new_nocheck(settings, setting, json_string_nocheck(value)));
    json_object_del(settings, setting);
    return TILTH_OK;
}
