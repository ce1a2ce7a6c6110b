/* The public calls that hash, save and load the state, and those on blobs and stages. */
#include "base/file.h"
#include "save/container.h"
#include "save/read.h"
#include "save/write.h"
#include "world/call_log.h"
#include "world/define.h"
#include "world/dispatch.h"
#include "world/savepoints.h"

#include <string.h>

static tilth_status set_blob(tilth_world *world, tilth_id name, const void *bytes, size_t size,
                             bool hashed) {
    TL_TRY(tl_check_readable(world));
    if (size > 0)
        TL_NEED(world, bytes);
    TL_TRY(tl_check_name(world->context, name));
    TL_LOG_CALL(world, set_blob(world, name, bytes, size, hashed), TL_BLOB_SET, .numbers = {hashed},
                .names = {name}, .bytes = bytes, .size = size);
    TL_TRY(tl_preserve_blobs(world));
    tl_blob blob = {name, tl_duplicate(world->context, bytes, size), size, hashed};
    return blob.bytes ? tl_blobs_put(world->context, &world->contents->state.blobs, blob)
                      : TL_NO_MEMORY(world->context);
}

tilth_status tilth_blob_set(tilth_world *world, tilth_id name, const void *bytes, size_t size) {
    return set_blob(world, name, bytes, size, true);
}

tilth_status tilth_blob_set_unhashed(tilth_world *world, tilth_id name, const void *bytes,
                                     size_t size) {
    return set_blob(world, name, bytes, size, false);
}

tilth_status tilth_blob_get(tilth_world *world, tilth_id name, const void **bytes, size_t *size) {
    TL_NEED(world, bytes);
    TL_NEED(world, size);
    const tl_blob *blob = tl_blobs_find(&world->contents->state.blobs, name);
    *bytes = blob ? blob->bytes : NULL;
    *size = blob ? blob->size : 0;
    return TILTH_OK;
}

tilth_status tilth_world_set_note(tilth_world *world, const char *note) {
    TL_NEED(world, note);
    char *copy = tl_duplicate(world->context, note, strlen(note) + 1);
    if (!copy)
        return TL_NO_MEMORY(world->context);
    tl_free(world->context, world->contents->state.note);
    world->contents->state.note = copy;
    return TILTH_OK;
}

static tilth_status prepare_to_write(tilth_world *world, uint32_t hashing) {
    TL_TRY(tl_check_idle(world));
    TL_TRY(tl_check_readable(world));
    world->hashing = hashing;
    tilth_status status = tl_run_state_hooks(world, TILTH_HOOK_WRITE);
    world->hashing = 0;
    return status;
}

tilth_status tilth_world_hash_as(tilth_world *world, uint32_t format, uint64_t *hash) {
    TL_NEED(world, hash);
    if (format < 1 || format > TILTH_FORMAT)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT, "the formats are 1 to %d, not %u",
                       TILTH_FORMAT, format);
    TL_TRY(prepare_to_write(world, format));
    return tl_state_hash(&world->contents->state, format == 1 ? TL_TO_FIRST_HASH : TL_TO_HASH,
                         hash);
}

tilth_status tilth_world_hash(tilth_world *world, uint64_t *hash) {
    return tilth_world_hash_as(world, TILTH_FORMAT, hash);
}

static tilth_status save(tilth_world *world, tl_writer *out) {
    TL_TRY(tl_check_writable(world));
    TL_TRY(prepare_to_write(world, 0));
    return tl_save_write(&world->contents->state, out);
}

tilth_status tilth_world_save(tilth_world *world, const void **bytes, size_t *size) {
    TL_NEED(world, bytes);
    TL_NEED(world, size);
    tl_writer out = {.context = world->context};
    tilth_status status = save(world, &out);
    tl_free(world->context, status == TILTH_OK ? world->saved : out.bytes);
    TL_TRY(status);
    *bytes = world->saved = out.bytes;
    *size = out.size;
    return TILTH_OK;
}

tilth_status tilth_world_save_to(tilth_world *world, tilth_write_fn write, void *user) {
    if (!world || !write)
        return tl_check_pointer(world, NULL, "write");
    tl_writer out = {.context = world->context};
    tilth_status status = save(world, &out);
    if (status == TILTH_OK)
        status = write(world, out.bytes, out.size, user);
    tl_free(world->context, out.bytes);
    return status;
}

tilth_status tilth_file_write(tilth_world *world, const char *path, const void *bytes,
                              size_t size) {
    TL_NEED(world, path);
    if (size > 0)
        TL_NEED(world, bytes);
    return tl_file_replace(world->context, path, bytes, size);
}

tilth_status tilth_file_check(tilth_world *world, const char *path) {
    TL_NEED(world, path);
    return tl_file_check(world->context, path);
}

static tilth_status write_file(tilth_world *world, const void *bytes, size_t size, void *path) {
    return tl_file_replace(world->context, path, bytes, size);
}

tilth_status tilth_world_save_file(tilth_world *world, const char *path) {
    TL_NEED(world, path);
    return tilth_world_save_to(world, write_file, (void *)path);
}

/* Reads a state under a copy of the world's definitions, and swaps it in. A failure leaves the
 * world as it was. */
static tilth_status replace_state(tilth_world *world, tl_reader *reader, uint32_t format) {
    tl_contents *fresh;
    TL_TRY(tl_contents_create(world->shared, &world->contents->schema, TL_STAGED, &fresh));
    tl_contents *old = world->contents;
    uint64_t mode = tl_float_mode_enter();
    /* The rules are the same, so they are not compiled again. */
    tilth_status status = old->sealed ? tl_plan_share(&fresh->schema, &old->plan, &fresh->plan)
                                      : tl_plan_build(&fresh->schema, &fresh->plan);
    if (status == TILTH_OK)
        status = tl_state_read(&fresh->state, reader, format);
    tl_float_mode_leave(mode);
    fresh->sealed = true;
    world->contents = fresh;
    if (status == TILTH_OK)
        status = tl_run_state_hooks(world, TILTH_HOOK_READ);
    if (status == TILTH_OK)
        tl_events_clear(&world->events);
    else
        world->contents = old;
    tl_contents_free(status == TILTH_OK ? old : fresh);
    return status;
}

tilth_status tilth_world_load(tilth_world *world, const void *bytes, size_t size) {
    TL_TRY(tl_check_idle(world));
    if (size > 0)
        TL_NEED(world, bytes);
    tl_reader reader;
    tilth_status status = tl_save_open(world->context, bytes, size, &reader);
    if (status == TILTH_OK)
        status = replace_state(world, &reader, tl_save_format(bytes));
    tl_save_close(&reader);
    return status;
}

tilth_status tilth_save_get_note(tilth_world *world, const void *bytes, size_t size,
                                 const char **note) {
    TL_NEED(world, note);
    if (size > 0)
        TL_NEED(world, bytes);
    tl_reader reader;
    tilth_status status = tl_save_open(world->context, bytes, size, &reader);
    tl_reader_set_status(&reader, status);
    tl_free(world->context, world->read_note);
    *note = world->read_note = reader.status == TILTH_OK ? tl_read_note(&reader) : NULL;
    tl_save_close(&reader);
    return reader.status;
}

tilth_status tilth_stage_create(tilth_world *world, uint64_t seed, tilth_world **stage) {
    TL_NEED(world, stage);
    TL_TRY(tl_check_idle(world));
    tilth_world *made = tl_allocate(world->context, 1, sizeof *made);
    if (!made)
        return TL_NO_MEMORY(world->context);
    *made = (tilth_world){world->shared, world->context, .root = world->root};
    tilth_status status =
        tl_contents_create(world->shared, &world->contents->schema, TL_HOST, &made->contents);
    if (status != TILTH_OK) {
        tilth_world_destroy(made);
        return status;
    }
    made->contents->state.seed = seed;
    *stage = made;
    return TILTH_OK;
}

static tilth_status check_stage(tilth_world *stage) {
    TL_TRY(tl_check_idle(stage));
    if (stage->root == stage)
        return TL_FAIL(stage->context, TILTH_ERROR_ARGUMENT, "this world is not a stage");
    return tl_check_idle(stage->root);
}

tilth_status tilth_stage_copy_definitions(tilth_world *stage) {
    TL_TRY(check_stage(stage));
    const tl_schema *model = &stage->root->contents->schema;
    /* Rules come last, since one that was defined again may use a later field. */
    for (int takes_rules = 0; takes_rules <= 1; takes_rules++) {
        for (uint32_t i = 0; i < model->definitions.count; i++) {
            tl_definition copy = model->definitions.items[i];
            if (copy.lifetime != TL_STAGED || copy.kind == TL_LISTENER ||
                (copy.kind == TL_RULE) != takes_rules)
                continue;
            if (takes_rules)
                copy.rule.is_replaceable = true;
            TL_TRY(tl_define(stage, copy, NULL));
        }
    }
    return TILTH_OK;
}

tilth_status tilth_stage_copy_state(tilth_world *stage) {
    TL_TRY(check_stage(stage));
    TL_TRY(prepare_to_write(stage->root, 0));
    tl_writer writer = {.context = stage->context};
    tilth_status status = tl_state_write(&stage->root->contents->state, &writer, TL_TO_SAVE);
    if (status == TILTH_OK) {
        tl_reader reader = {
            .context = stage->context, .at = writer.bytes, .end = writer.bytes + writer.size};
        status = replace_state(stage, &reader, TILTH_FORMAT);
    }
    tl_free(stage->context, writer.bytes);
    return status;
}

tilth_status tilth_stage_commit(tilth_world *stage) {
    TL_TRY(check_stage(stage));
    tl_contents *old = stage->root->contents;
    stage->root->contents = stage->contents;
    stage->contents = old;
    tl_events_clear(&stage->root->events);
    tilth_world_destroy(stage);
    return TILTH_OK;
}
