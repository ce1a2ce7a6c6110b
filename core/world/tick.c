/* A tick, whose phases run_tick lists in order, and the calls that apply a rule outside one. */
#include "world/addon.h"
#include "world/arguments.h"
#include "world/call_log.h"
#include "world/derived.h"
#include "world/dispatch.h"
#include "world/memory_budget.h"

static tilth_status refresh(void *world, tl_map *map, uint32_t plane) {
    return tl_refresh(world, map, plane);
}

#define HOOKS(world) (&(tl_pass_hooks){tl_addons_run_rule, refresh, world})

static tilth_status run_tick(tilth_world *world, void *unused) {
    (void)unused;
    tl_contents *contents = world->contents;
    TL_TRY(tl_run_hooks(world, TILTH_HOOK_BEFORE_TICK));
    contents->state.tick++;
    TL_TRY(tl_run_tick_passes(&contents->scheduler, &contents->plan, &contents->state,
                              &world->events, HOOKS(world)));
    TL_TRY(tl_addons_tick(world));
    TL_TRY(tl_deliver_from(world, 0));
    TL_TRY(tl_fire_timers(world));
    TL_TRY(tl_announce_tick(world));
    TL_TRY(tl_run_hooks(world, TILTH_HOOK_TICK));
    tl_keep_to_budget(contents);
    return TILTH_OK;
}

tilth_status tilth_world_step(tilth_world *world) {
    TL_TRY(tl_check_idle(world));
    TL_LOG_CALL(world, tilth_world_step(world), TL_STEP);
    return tl_run_and_deliver(world, run_tick, NULL);
}

tilth_status tilth_world_resume(tilth_world *world) {
    TL_TRY(tl_check_idle(world));
    world->contents->stopped = false;
    return TILTH_OK;
}

typedef struct Application {
    tl_target target;
    const tl_definition *rule;
    uint32_t pass;
    bool changed;
} Application;

static bool uses_chance(const tl_definition *rule) {
    for (uint32_t i = 0; i < rule->rule.count; i++)
        if (rule->rule.ops[i].code == TILTH_OP_RANDOM || rule->rule.ops[i].code == TILTH_OP_SWAP)
            return true;
    return false;
}

/* The stream of a rule's name counts how often it was applied, so that each time draws afresh. */
static tilth_status apply(tilth_world *world, void *arguments) {
    Application *application = arguments;
    tl_contents *contents = world->contents;
    tl_state *state = &contents->state;
    tl_stream *count = NULL;
    if (uses_chance(application->rule) &&
        !(count = tl_stream_edit(world->context, &state->streams, state->seed,
                                 application->rule->name)))
        return TL_NO_MEMORY(world->context);
    TL_TRY(tl_apply_pass(&contents->scheduler, &contents->plan, state, application->target.map,
                         application->target.area, application->pass, &world->events, HOOKS(world),
                         &application->changed));
    if (count)
        count->position++;
    return TILTH_OK;
}

tilth_status tilth_map_apply(tilth_world *world, tilth_map_id map, tilth_id rule,
                             int32_t *changed) {
    return tilth_map_apply_area(world, map, rule, NULL, changed);
}

/* The rule must exist. */
static uint32_t pass_of_rule(const tilth_world *world, tilth_id rule) {
    const tl_pass *passes = world->contents->plan.passes.items;
    uint32_t at = 0;
    while (passes[at].name != rule || passes[at].kind != TL_RULE_PASS)
        at++;
    return at;
}

tilth_status tilth_rule_describe(tilth_world *world, tilth_map_id map, tilth_id rule,
                                 const char **text) {
    tl_map *found;
    const tl_definition *definition;
    TL_NEED(world, text);
    TL_TRY(tl_find_map(world, map, &found));
    tl_contents *contents = world->contents;
    TL_TRY(tl_schema_need(&contents->schema, TL_RULE, rule, &definition));
    TL_TRY(definition->rule.program.count > 0
               ? tl_addons_describe_rule(contents, definition)
               : tl_describe_pass(&contents->scheduler, &contents->state, found,
                                  &contents->plan.passes.items[pass_of_rule(world, rule)]));
    *text = contents->scheduler.description;
    return TILTH_OK;
}

tilth_status tilth_map_apply_area(tilth_world *world, tilth_map_id map, tilth_id rule,
                                  const tilth_rect *area, int32_t *changed) {
    Application application = {0};
    TL_TRY(tl_check_writable(world));
    TL_TRY(tl_find_target(world, map, TILTH_LAYER_TYPE, area, &application.target));
    TL_LOG_CALL(world, tilth_map_apply_area(world, map, rule, area, changed), TL_MAP_APPLY, map,
                .area = application.target.area, .names = {rule});
    TL_TRY(tl_schema_need(&world->contents->schema, TL_RULE, rule, &application.rule));
    if (application.rule->rule.options.when != TILTH_WHEN_APPLIED)
        return TL_FAIL(world->context, TILTH_ERROR_ARGUMENT,
                       "the rule \"%s\" runs by itself, and cannot be applied",
                       tl_name_text(world->context, rule));
    application.pass = pass_of_rule(world, rule);
    tl_next_point(&world->log, false);
    TL_TRY(world->depth > 0 ? apply(world, &application)
                            : tl_run_and_deliver(world, apply, &application));
    if (changed)
        *changed = application.changed;
    return TILTH_OK;
}
