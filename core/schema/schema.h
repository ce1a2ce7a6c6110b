/* A world's definitions. They are kept as one list in the order made, so that a fresh schema is
 * built by adding them again. Reading a save may add dormant ones, even after sealing: they hold
 * the data that nothing defines, and no rule or public call can change them. */
#ifndef TILTH_SCHEMA_SCHEMA_H
#define TILTH_SCHEMA_SCHEMA_H

#include "base/names.h"
#include "base/numbers.h"

typedef enum tl_kind {
    TL_FIELD,
    TL_LAYER,
    TL_PROPERTY,
    TL_WORLD_VARIABLE,
    TL_MAP_VARIABLE,
    TL_TYPE,
    TL_EVENT,
    TL_RULE,
    TL_COMPONENT,
    TL_VEHICLE,
    TL_RENAME, /* by the old name, which several may share */
    TL_NAMED_KINDS,
    TL_TRAIT = TL_NAMED_KINDS, /* a type's value of a property, or its place in a group */
    TL_LISTENER,
    TL_DEPOSIT,
    TL_PART /* a field of a component */
} tl_kind;

/* The events that only the core raises have the first ids. */
enum { TL_LAST_CORE_EVENT = TILTH_EVENT_ARRIVED };

/* In order of how long a definition lasts. */
typedef enum tl_origin { TL_DORMANT, TL_STAGED, TL_HOST } tl_origin;

/* A value of a component's field. */
typedef union tl_datum {
    int64_t integer;
    double number;
    char *text; /* NULL is empty, as for a list */
    struct tl_list *list;
} tl_datum;

enum { TL_MAX_PARTS = 255, TL_MAX_LIST = 1 << 24 };

typedef struct tl_part {
    tilth_id name;
    int32_t holds;
    bool list, dormant;
    bool spent;       /* as for a plane */
    tl_datum initial; /* text is kept as the id of a name */
} tl_part;

static inline uint32_t tl_part_form(const tl_part *part) {
    return (uint32_t)part->holds * 2 + part->list;
}

typedef struct tl_component_kind {
    tilth_id name;
    TL_ARRAY(tl_part) parts;
    uint32_t forgotten; /* how many dormant parts, at the end, have ended with the last row */
    uint64_t stamp;     /* of that */
} tl_component_kind;

static inline uint32_t tl_part_count(const tl_component_kind *kind) {
    return kind->parts.count - kind->forgotten;
}

typedef struct tl_definition {
    tl_kind kind;
    tl_origin origin;
    tilth_id name; /* of a trait, listener, deposit or part: what it belongs to */
    uint32_t slot; /* of a plane, variable, component or vehicle, or of a type in its layer */
    uint32_t next; /* position + 1 of the next trait, listener or deposit of the same name */
    uint32_t last; /* the same for the end of the chain that this begins */
    union {
        tilth_field_options field;
        tl_part part;
        struct {
            int32_t what;
            tilth_id owner, to;
        } rename;
        struct {
            tilth_id initial;
        } layer;
        struct {
            tilth_id layer;
            float initial;
        } property;
        struct {
            double initial;
        } variable;
        struct {
            tilth_id layer;
        } type;
        struct {
            tilth_id name;
            bool is_group;
            float value;
        } trait;
        struct {
            tilth_rule_options options;
            tilth_op *ops;
            uint32_t count;
        } rule;
        struct {
            tilth_filter filter;
            tilth_event_fn callback;
            void *user;
        } listener;
        struct {
            tilth_vehicle_options options;
            tilth_path_options path;
        } vehicle;
        struct {
            tilth_id field; /* whose plane is the deposit's slot */
            double amount;
        } deposit;
    };
} tl_definition;

typedef enum tl_format { TL_FLOATS, TL_INTEGERS, TL_TYPES } tl_format;

/* A field or a layer: something of which each tile has one cell. */
typedef struct tl_plane_kind {
    tilth_id name;
    tl_format format;
    bool dormant;
    bool spent;     /* it was set aside by a conversion and is not needed, so it is not saved */
    bool shared;    /* a pass reads it at neighbors, so its chunks keep copies of their edges */
    bool heard;     /* a listener wants changes of this layer */
    bool generated; /* a generator writes it */
    tl_cell initial;
    uint32_t limit;           /* the most that a cell's bits may be, sign aside */
    TL_ARRAY(tilth_id) types; /* by index; index 0 is no type */
    tl_name_index type_index;
    TL_ARRAY(uint32_t) readers; /* pass * 2, plus 1 if that pass reads neighbors */
} tl_plane_kind;

typedef struct tl_variable_kind {
    tilth_id name;
    double initial;
} tl_variable_kind;

typedef TL_ARRAY(tl_variable_kind) tl_variable_kinds;

typedef struct tl_schema {
    tl_shell *shell;
    TL_ARRAY(tl_definition) definitions;
    tl_name_index positions[TL_NAMED_KINDS]; /* position + 1 */
    tl_name_index groups;                    /* 1 for each name that some type has as a group */
    TL_ARRAY(tl_plane_kind) planes;          /* plane 0 is the layer of tile types */
    tl_variable_kinds world_variables, map_variables;
    TL_ARRAY(tl_component_kind) components;
    uint32_t field_count, vehicle_count, pass_count;
} tl_schema;

/* Starts with the built-in definitions, and those of `model` (if any) that last at least as long
 * as `least`. Free it after a failure too. */
tilth_status tl_schema_init(tl_schema *schema, tl_shell *shell, const tl_schema *model,
                            tl_origin least);
void tl_schema_free(tl_schema *schema);

/* Adds a definition that has been checked. A rule's ops are copied. */
tilth_status tl_schema_add(tl_schema *schema, tl_definition definition);

/* NULL if there is none. The pointer is good until the next addition. */
const tl_definition *tl_schema_find_any(const tl_schema *schema, tl_kind kind, tilth_id name);
const tl_definition *tl_schema_find(const tl_schema *schema, tl_kind kind,
                                    tilth_id name); /* not dormant */
tilth_status tl_schema_need(const tl_schema *schema, tl_kind kind, tilth_id name,
                            const tl_definition **found);

/* The next trait of a type, listener of an event or deposit of a vehicle, starting from that. */
static inline const tl_definition *tl_schema_next(const tl_schema *schema,
                                                  const tl_definition *at) {
    return at && at->next ? &schema->definitions.items[at->next - 1] : NULL;
}

const char *tl_kind_text(tl_kind kind);

#endif
