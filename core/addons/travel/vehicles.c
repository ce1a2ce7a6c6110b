/* The public calls that define vehicles and their deposits. */
#include "addons/travel/vehicles.h"

#include "schema/check.h"
#include "world/define.h"

#include <float.h>
#include <math.h>

tilth_status tl_check_path_options(const tl_schema *schema, const tilth_path_options *options) {
    if (options->moves != 4 && options->moves != 8)
        return TL_FAIL(schema->context, TILTH_ERROR_ARGUMENT, "a path has 4 or 8 moves, not %u",
                       options->moves);
    if (!(options->max_cost >= 0))
        return TL_FAIL(schema->context, TILTH_ERROR_ARGUMENT,
                       "a path's greatest cost cannot be negative or NaN");
    return tl_check_optional_number(schema, options->cost);
}

static tilth_status check_vehicle(const tl_schema *schema, const tl_definition *vehicle) {
    const tilth_vehicle_options *options = &vehicle->vehicle.options;
    if (!(options->speed > 0 && options->speed <= TILTH_MAX_SPEED))
        return tl_invalid_definition(schema, vehicle, "must have a speed above 0 and up to 64");
    if (options->enter)
        TL_TRY(tl_check_name(schema->context, options->enter));
    return tl_check_path_options(schema, &vehicle->vehicle.path);
}

static tilth_status check_deposit(const tl_schema *schema, const tl_definition *deposit) {
    const tl_definition *vehicle, *field;
    double amount = deposit->deposit.amount;
    TL_TRY(tl_schema_need(schema, TL_VEHICLE, deposit->name, &vehicle));
    TL_TRY(tl_schema_need(schema, TL_FIELD, deposit->deposit.field, &field));
    if (!(fabs(amount) <= FLT_MAX))
        return tl_invalid_definition(schema, deposit,
                                     "cannot deposit NaN, infinity or a number so large");
    if (tl_source_of(schema, field->name))
        return tl_invalid_definition(schema, field, "is derived, and cannot be written");
    if (field->field.integer && amount != floor(amount))
        return tl_invalid_definition(schema, field,
                                     "is an integer field, so a deposit must be a whole number");
    return TILTH_OK;
}

tilth_status tilth_define_vehicle(tilth_world *world, const char *name,
                                  const tilth_vehicle_options *options,
                                  const tilth_path_options *path, tilth_id *id) {
    TL_NEED(world, name);
    tl_definition made = {.kind = TL_VEHICLE};
    tilth_vehicle_options_init(&made.vehicle.options, sizeof *options);
    tilth_path_options_init(&made.vehicle.path, sizeof *path);
    TL_TRY(tl_options_import(world->context, &made.vehicle.options, sizeof *options, options));
    TL_TRY(tl_options_import(world->context, &made.vehicle.path, sizeof *path, path));
    TL_TRY(tilth_name_id(world, name, &made.name));
    TL_TRY(tl_define(world, made, check_vehicle));
    if (id)
        *id = made.name;
    return TILTH_OK;
}

tilth_status tilth_define_deposit(tilth_world *world, tilth_id vehicle, tilth_id field,
                                  double amount) {
    return tl_define(
        world, (tl_definition){.kind = TL_DEPOSIT, .name = vehicle, .deposit = {field, amount}},
        check_deposit);
}
