/* Writes and reads recordings, including those of format 1. */
#include "session/history/recording.h"

#include "session/history/checkpoints.h"
#include "session/history/rewind.h"
#include "vm/values/json.h"

#include <stdlib.h>
#include <string.h>

static const char note[] = "recording", start_blob[] = "tilth:start",
                  records_blob[] = "tilth:records", script_blob[] = "tilth:script";

static tilth_status set_blob(tilth_world *world, const char *name, const tb_bytes *bytes) {
    tilth_id id;
    TB_TRY(tilth_name_id(world, name, &id));
    return tilth_blob_set(world, id, bytes->bytes, bytes->size);
}

static tilth_status get_blob(tilth_world *world, const char *name, tb_span *span) {
    tilth_id id;
    const void *bytes = NULL;
    TB_TRY(tilth_name_id(world, name, &id));
    TB_TRY(tilth_blob_get(world, id, &bytes, &span->size));
    span->bytes = bytes;
    return TILTH_OK;
}

static bool append_steps(tilth_world *world, tb_bytes *records, uint64_t steps) {
    return steps == 0 || tb_append_record(world, records, &(tb_record){TB_STEP, .ticks = steps});
}

/* Consecutive steps without writes or replies from the host become one record. */
static bool write_records(const tb_timeline *timeline, tb_moment from, uint64_t hash,
                          tb_bytes *out) {
    tilth_world *world = timeline->world;
    uint64_t steps = 0;
    bool has_memory =
        tb_append_count(world, out, TILTH_FORMAT) && tb_append_count(world, out, hash);
    for (tb_record record; has_memory && tb_timeline_next(timeline, &from, &record);) {
        record.check = 0;
        bool is_bare = record.kind == TB_STEP && record.call.size + record.replies.size == 0;
        has_memory =
            is_bare || (append_steps(world, out, steps) && tb_append_record(world, out, &record));
        steps = is_bare ? steps + 1 : 0;
    }
    return has_memory && append_steps(world, out, steps);
}

tilth_status tb_make_recording(tilth_mods *mods) {
    uint64_t hash;
    tb_bytes records = {0};
    TB_TRY(tb_catch_up(mods));
    TB_TRY(tb_need_history(mods));
    TB_TRY(tilth_world_hash(mods->world, &hash));
    const tb_checkpoint *start = tb_timeline_first_of_mods(&mods->history.timeline);
    tilth_world_destroy(mods->recording);
    mods->recording = NULL;
    TB_TRY(tilth_stage_create(mods->world, 0, &mods->recording));
    TB_TRY(tilth_world_set_note(mods->recording, note));
    TB_TRY(set_blob(mods->recording, start_blob, &start->save));
    tilth_status status = write_records(&mods->history.timeline, start->moment, hash, &records)
                              ? set_blob(mods->recording, records_blob, &records)
                              : tilth_world_fail(mods->world, TILTH_ERROR_MEMORY, NULL);
    tb_bytes_free(mods->world, &records);
    return status;
}

static tilth_status refuse(tilth_world *world) {
    return tilth_world_fail(world, TILTH_ERROR_FORMAT,
                            "the recording is damaged: its script is not valid");
}

tilth_status tb_recording_open(tilth_world *world, tb_recording *recording) {
    tb_replay *replay = &recording->replay;
    const char *found;
    tb_span start, records, script;
    TB_TRY(tilth_save_get_note(world, recording->save, recording->size, &found));
    if (strcmp(found, note) != 0)
        return TILTH_OK;
    TB_TRY(tilth_stage_create(world, 0, &recording->holder));
    TB_TRY(tilth_world_load(recording->holder, recording->save, recording->size));
    TB_TRY(get_blob(recording->holder, start_blob, &start));
    TB_TRY(get_blob(recording->holder, records_blob, &records));
    TB_TRY(get_blob(recording->holder, script_blob, &script));
    recording->save = start.bytes;
    recording->size = start.size;
    replay->is_playing = true;
    if (script.size > 0) {
        recording->script =
            tb_load_json(world, (const char *)script.bytes, script.size, 0, &(json_error_t){0});
        return recording->script ? TILTH_OK : refuse(world);
    }
    if (!tb_take_count(&records, &replay->format) || replay->format < 1 ||
        replay->format > TILTH_FORMAT || !tb_take_count(&records, &replay->hash))
        return refuse(world);
    return tb_append(world, &replay->records, records.bytes, records.size)
               ? TILTH_OK
               : tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
}

/* Format 1 has JSON: the actions with their ticks, the last tick, and the hash. */
static tilth_status migrate_script(tilth_world *world, json_t *script, uint64_t start,
                                   tb_replay *replay) {
    json_t *actions;
    json_int_t last, tick, now = (json_int_t)start;
    const char *hash, *name, *arguments;
    bool has_memory = true;
    if (json_unpack(script, "{s:o, s:I, s:s}", "actions", &actions, "tick", &last, "hash", &hash) ||
        !json_is_array(actions))
        return refuse(world);
    for (size_t i = 0; has_memory && i < json_array_size(actions); i++, now = tick) {
        if (json_unpack(json_array_get(actions, i), "[I, s, s]", &tick, &name, &arguments) ||
            tick < now)
            return refuse(world);
        const tb_record action = tb_action_record(name, arguments);
        has_memory = append_steps(world, &replay->records, (uint64_t)tick - (uint64_t)now) &&
                     tb_append_record(world, &replay->records, &action);
    }
    if (last < now)
        return refuse(world);
    replay->format = 1;
    replay->hash = strtoull(hash, NULL, 16);
    return has_memory && append_steps(world, &replay->records, (uint64_t)last - (uint64_t)now)
               ? TILTH_OK
               : tilth_world_fail(world, TILTH_ERROR_MEMORY, NULL);
}

tilth_status tb_recording_prepare(tilth_world *world, tb_recording *recording, uint64_t tick) {
    tb_replay *replay = &recording->replay;
    if (!replay->is_playing)
        return TILTH_OK;
    if (recording->script)
        TB_TRY(migrate_script(world, recording->script, tick, replay));
    tb_span rest = {replay->records.bytes, replay->records.size};
    for (tb_record record; rest.size > 0; tick += record.ticks)
        if (!tb_take_record(&rest, &record) || tick + record.ticks < tick)
            return refuse(world);
    replay->last_tick = tick;
    return TILTH_OK;
}

void tb_recording_close(tilth_world *world, tb_recording *recording) {
    json_decref(recording->script);
    tb_bytes_free(world, &recording->replay.records);
    tilth_world_destroy(recording->holder);
}
