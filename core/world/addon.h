/* The interface of an add-on: an optional feature that the rest of the core does not name.
 *
 * An add-on implements its own public functions, and gives the world a table of hooks. No hook
 * reports changes of tiles: an add-on that caches something compares revision numbers, in
 * tl_map.revisions for a whole map and through tl_area_revision for a part of one. To take part in
 * savepoints, it keeps its state in tables that use the state's undo log. */
#ifndef TILTH_WORLD_ADDON_H
#define TILTH_WORLD_ADDON_H

#include "save/records.h"
#include "world/call_log.h"

/* Any hook may be NULL. */
struct tl_addon {
    /* Each tl_contents has this many bytes of data for it, zeroed before `init`. */
    size_t size;
    void (*init)(void *data, tl_state *state);
    void (*destroy)(void *data, tl_context *context); /* the state has been freed by then */

    /* Its section of saves and of the hash. Sections are in the order of the add-ons. */
    void (*write)(const void *data, tl_record_writer *out);
    void (*read)(void *data, tl_record_reader *in);

    /* Runs in each tick after the rules, before their events are delivered. */
    tilth_status (*tick)(void *data, tilth_world *world);

    /* These run a pass of an entity rule, and write such a rule for people. */
    tilth_status (*run_rule)(void *data, tilth_world *world, const tl_pass *pass);
    void (*print_rule)(const tl_definition *rule, tl_writer *text);

    /* Brings a plane up to date, if its source is in this range. See world/derived.h. */
    tilth_status (*derive)(void *data, tilth_world *world, tl_map *map, const tl_definition *field);
    tl_source first_source, last_source;

    /* A public call moves or removes an entity. The first hook takes all the memory that the second
     * will need, and changes no value; it gives false if memory runs out. The second runs once the
     * change has been made. */
    bool (*prepare_detach)(void *data, tl_context *context, tilth_entity entity, bool removed);
    void (*detach_entity)(void *data, tl_context *context, tilth_entity entity, bool removed);
    /* Whether those two have anything to do: for any entity that is moved or removed, and for any
     * that is removed. */
    bool (*minds_moves)(const void *data);
    bool (*minds_removals)(const void *data);

    /* A map is being removed. This may allocate only for the undo log. If it gives false for lack
     * of memory, the caller undoes what it did. */
    bool (*detach_map)(void *data, tl_context *context, tilth_map_id map);

    /* Frees what is cached for a map, or with 0 for all of them. This is called to save memory, and
     * whenever a map is freed or loses chunks. */
    void (*drop_caches)(void *data, tl_context *context, tilth_map_id map);

    /* Fills in its own members of what tilth_world_get_info gives. */
    void (*describe)(const void *data, tilth_world_info *info);

    /* Repeats a logged call whose kind is in this range. */
    tilth_status (*replay)(tilth_world *world, const tl_call *call);
    tl_call_kind first_call, last_call;
};

/* For an add-on's public functions, to find its data. */
static inline void *tl_data_of(const tilth_world *world, const tl_addon *hooks) {
    const tl_addon_data *addon = world->contents->addons;
    for (; addon->hooks != hooks; addon++)
        TL_ASSERT(addon->hooks);
    return addon->data;
}

/* False if memory runs out. Destroy them after a failure too. */
bool tl_addons_init(tl_contents *contents, const tl_addon *const *addons);

/* Each of these calls the hook of that name in every add-on, up to the first failure. */
void tl_addons_destroy(tl_contents *contents);
tilth_status tl_addons_tick(tilth_world *world);
tilth_status tl_addons_run_rule(void *world, const tl_pass *pass);
/* Leaves the text in the scheduler's `description`. */
tilth_status tl_addons_describe_rule(tl_contents *contents, const tl_definition *rule);
tilth_status tl_addons_derive(tilth_world *world, tl_map *map, const tl_definition *field);
bool tl_addons_prepare_detach(tl_contents *contents, tilth_entity entity, bool removed);
void tl_addons_detach_entity(tl_contents *contents, tilth_entity entity, bool removed);
bool tl_addons_mind_detach(const tl_contents *contents, bool removed);
bool tl_addons_detach_map(tl_contents *contents, tilth_map_id map);
void tl_addons_drop_caches(tl_contents *contents, tilth_map_id map);
void tl_addons_describe(const tl_contents *contents, tilth_world_info *info);
tilth_status tl_addons_replay(tilth_world *world, const tl_call *call);

#endif
