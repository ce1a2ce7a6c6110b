/* The public functions that read a running game without changing it. */
#include "paint/paint.h"
#include "session/history/rewind.h"

#include <string.h>

static tilth_status query(tilth_mods *mods, tb_callback callback, const char *name,
                          const char *arguments) {
    TB_TRY(tb_check_argument(mods, name));
    TB_TRY(tb_catch_up(mods));
    return tb_call_with_text(mods->runtime, TB_READ, callback, name, arguments, &mods->result);
}

tilth_status tilth_mods_check(tilth_mods *mods, const char *action, const char *arguments) {
    return query(mods, TB_CALL_CHECK_ACTION, action, arguments);
}

tilth_status tilth_mods_view(tilth_mods *mods, const char *view, const char *arguments,
                             const char **result) {
    TB_TRY(tb_check_argument(mods, result));
    TB_TRY(query(mods, TB_CALL_QUERY_VIEW, view, arguments));
    *result = mods->result.bytes;
    return TILTH_OK;
}

void tilth_paint_options_init(tilth_paint_options *options, size_t size) {
    if (!options || size < sizeof options->size)
        return;
    memset(options, 0, size);
    options->size = (uint32_t)size;
}

tilth_status tilth_mods_paint(tilth_mods *mods, tilth_map_id map, const tilth_rect *area,
                              const tilth_paint_options *options, void *pixels, size_t size) {
    tilth_map_info info;
    tilth_paint_options own = {0};
    if (options)
        memcpy(&own, options, options->size < sizeof own ? options->size : sizeof own);
    TB_TRY(tb_check_argument(mods, pixels));
    TB_TRY(tb_catch_up(mods));
    TB_TRY(tilth_map_get_info(mods->world, map, &info, sizeof info));
    tb_paint_request request = {map, own,
                                area ? *area : (tilth_rect){0, 0, info.width, info.height}, pixels};
    const tilth_rect *part = &request.area;
    if (part->x < 0 || part->y < 0 || part->width < 0 || part->height < 0 ||
        part->width > info.width - part->x || part->height > info.height - part->y)
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT,
                                "the area is not within the map");
    if ((uint64_t)part->width * (uint64_t)part->height * 4 > size)
        return tilth_world_fail(mods->world, TILTH_ERROR_ARGUMENT,
                                "the buffer is too short for four bytes a tile");
    return tb_enter(mods->runtime, TB_READ, tb_paint, &request);
}
