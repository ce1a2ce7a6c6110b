/* Calls the hooks of a world's add-ons. */
#include "world/addon.h"

static void write_records(void *user, tl_record_writer *out) {
    const tl_contents *contents = user;
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->write)
            addon->hooks->write(addon->data, out);
}

static void read_records(void *user, tl_record_reader *in) {
    const tl_contents *contents = user;
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->read)
            addon->hooks->read(addon->data, in);
}

bool tl_addons_init(tl_contents *contents, const tl_addon *const *addons) {
    contents->state.extra_records = (tl_extra_records){write_records, read_records, contents};
    for (size_t i = 0; addons[i]; i++) {
        void *data = tl_allocate(contents->schema.context, 1, addons[i]->size);
        if (!data)
            return false;
        contents->addons[i] = (tl_addon_data){addons[i], data};
        if (addons[i]->init)
            addons[i]->init(data, &contents->state);
    }
    return true;
}

void tl_addons_destroy(tl_contents *contents) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++) {
        if (addon->hooks->destroy)
            addon->hooks->destroy(addon->data, contents->schema.context);
        tl_free(contents->schema.context, addon->data);
    }
}

tilth_status tl_addons_tick(tilth_world *world) {
    for (const tl_addon_data *addon = world->contents->addons; addon->hooks; addon++)
        if (addon->hooks->tick)
            TL_TRY(addon->hooks->tick(addon->data, world));
    return TILTH_OK;
}

tilth_status tl_addons_run_rule(void *world, const tl_pass *pass) {
    for (const tl_addon_data *addon = ((tilth_world *)world)->contents->addons; addon->hooks;
         addon++)
        if (addon->hooks->run_rule)
            TL_TRY(addon->hooks->run_rule(addon->data, world, pass));
    return TILTH_OK;
}

tilth_status tl_addons_describe_rule(tl_contents *contents, const tl_definition *rule) {
    tl_writer text = {.context = contents->schema.context};
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->print_rule)
            addon->hooks->print_rule(rule, &text);
    tl_write(&text, "", 1);
    tl_free(text.context, contents->scheduler.description);
    contents->scheduler.description = (char *)text.bytes;
    return text.status == TILTH_OK ? TILTH_OK : TL_NO_MEMORY(text.context);
}

tilth_status tl_addons_derive(tilth_world *world, tl_map *map, const tl_definition *field) {
    const tl_source source = field->derivation.source;
    const tl_addon_data *addon = world->contents->addons;
    for (; source < addon->hooks->first_source || source > addon->hooks->last_source; addon++)
        TL_ASSERT(addon[1].hooks);
    return addon->hooks->derive(addon->data, world, map, field);
}

bool tl_addons_prepare_detach(tl_contents *contents, tilth_entity entity, bool removed) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->prepare_detach &&
            !addon->hooks->prepare_detach(addon->data, contents->schema.context, entity, removed))
            return false;
    return true;
}

void tl_addons_detach_entity(tl_contents *contents, tilth_entity entity, bool removed) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->detach_entity)
            addon->hooks->detach_entity(addon->data, contents->schema.context, entity, removed);
}

bool tl_addons_mind_detach(const tl_contents *contents, bool removed) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if ((addon->hooks->minds_moves && addon->hooks->minds_moves(addon->data)) ||
            (removed && addon->hooks->minds_removals && addon->hooks->minds_removals(addon->data)))
            return true;
    return false;
}

bool tl_addons_detach_map(tl_contents *contents, tilth_map_id map) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->detach_map &&
            !addon->hooks->detach_map(addon->data, contents->schema.context, map))
            return false;
    return true;
}

void tl_addons_drop_caches(tl_contents *contents, tilth_map_id map) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->drop_caches)
            addon->hooks->drop_caches(addon->data, contents->schema.context, map);
}

void tl_addons_describe(const tl_contents *contents, tilth_world_info *info) {
    for (const tl_addon_data *addon = contents->addons; addon->hooks; addon++)
        if (addon->hooks->describe)
            addon->hooks->describe(addon->data, info);
}

tilth_status tl_addons_replay(tilth_world *world, const tl_call *call) {
    for (const tl_addon_data *addon = world->contents->addons; addon->hooks; addon++)
        if (addon->hooks->replay && call->kind >= addon->hooks->first_call &&
            call->kind <= addon->hooks->last_call)
            return addon->hooks->replay(world, call);
    return TL_FAIL(world->context, TILTH_ERROR_FORMAT, "no part of this build replays call %u",
                   (unsigned)call->kind);
}
