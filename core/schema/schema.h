/* The schema: a world's definitions. They are kept as one list in the order made, so that a schema
 * is copied by adding them again.
 *
 * Reading a save may add *dormant* definitions, even after sealing. They hold saved data that
 * nothing defines any more, so that it is not lost. No rule or public call can change that data,
 * though a swap moves it. */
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
    TL_REGION,
    TL_RENAME, /* found by the old name, which several may share */
    TL_NAMED_KINDS,
    TL_TRAIT = TL_NAMED_KINDS, /* a type's value for a property, or its membership of a group */
    TL_LISTENER,
    TL_DEPOSIT,
    TL_CARRIED,  /* marks the field or layer of its name */
    TL_INTEGRAL, /* marks the property or variable of its name */
    TL_COMPONENT_FIELD,
    TL_PARENT /* of the prototype of its name */
} tl_kind;

/* The events that only the core raises have the first ids. */
enum { TL_LAST_CORE_EVENT = TILTH_EVENT_ARRIVED };

/* How long a definition lasts, shortest first: until the next load, until the next stage is
 * committed, or for good. */
typedef enum tl_lifetime { TL_DORMANT, TL_STAGED, TL_HOST } tl_lifetime;

/* A value of a component's field. */
typedef union tl_field_value {
    int64_t integer;
    double number;
    char *text; /* NULL stands for an empty string, or an empty list */
    struct tl_list *list;
} tl_field_value;

enum { TL_MAX_COUNTING_FIELDS = 32, TL_MAX_COMPONENT_FIELDS = 255, TL_MAX_LIST = 1 << 24 };

typedef struct tl_component_field {
    tilth_id name;
    int32_t holds;
    bool list, dormant;
    bool discarded;         /* see tl_plane_kind */
    tl_field_value initial; /* for text, the id of a name */
} tl_component_field;

static inline uint32_t tl_field_form(const tl_component_field *field) {
    return (uint32_t)field->holds * 2 + field->list;
}

typedef struct tl_component_kind {
    tilth_id name;
    TL_ARRAY(tl_component_field) fields;
    /* How many dormant fields, at the end, were dropped when the last row was removed. */
    uint32_t forgotten;
    uint64_t stamp; /* of `forgotten`; see base/undo.h */
} tl_component_kind;

static inline uint32_t tl_field_count(const tl_component_kind *kind) {
    return kind->fields.count - kind->forgotten;
}

/* Where a field's values come from. All but the first are caches. */
typedef enum tl_source {
    TL_STORED,
    TL_COUNTED, /* from the index of entities */
    TL_DISTANCE,
    TL_NEXT_STEP, /* of the distance field in the plane before */
    TL_LIGHT,
    TL_OF_REGION
} tl_source;

/* How a field, or a kind of region, follows from the map. Any name may be 0. */
typedef struct tl_derivation {
    tl_source source;
    tilth_id types;      /* the type or group that it looks for */
    tilth_id numbers[2]; /* the fields or properties that it reads */
    tilth_id owner;      /* the region or distance field whose cache it uses */
    uint32_t form;       /* the moves, or a TILTH_REGION_ constant */
    float reach;         /* the greatest cost, or the radius */
} tl_derivation;

typedef struct tl_definition {
    tl_kind kind;
    tl_lifetime lifetime;
    tilth_id name; /* for a trait, listener, deposit or component field: that of its owner */
    /* Its index among the planes, variables, components or vehicles, or a type's in its layer. */
    uint32_t slot;
    uint32_t next; /* index + 1 of the next trait, listener or deposit with the same owner */
    uint32_t last; /* in an owner: index + 1 of the end of that chain */
    union {
        struct {
            tilth_field_options field;
            tl_derivation derivation; /* a kind of region has this too */
        };
        tl_component_field component_field;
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
            bool integer;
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
            tilth_program program; /* of an entity rule, which has instructions and no ops */
            bool is_replaceable;   /* see tilth_stage_copy_definitions */
        } rule;
        tilth_id parent;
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
            tilth_id field; /* the deposit's slot is this field's plane */
            double amount;
        } deposit;
        struct {
            tl_kind kind; /* of what TL_CARRIED or TL_INTEGRAL marks */
        } mark;
    };
} tl_definition;

typedef enum tl_format { TL_FLOATS, TL_INTEGERS, TL_TYPES } tl_format;

/* A pass that uses a plane, and from how many tiles away. */
typedef struct tl_plane_reader {
    uint32_t pass, reach;
} tl_plane_reader;

/* A field or a layer. Each chunk has one plane of each kind. */
typedef struct tl_plane_kind {
    tilth_id name;
    tl_format format;
    bool dormant;
    bool discarded; /* it was set aside by a conversion and is not needed, so it is not saved */
    bool has_edges; /* some pass reads it one tile away, so its planes keep copies of their edges */
    bool subscribed; /* a listener wants changes of this layer */
    bool carried;    /* a swap exchanges it; see tl_is_carried */
    bool generated;  /* a generator writes it */
    tl_source source;
    tilth_id counts; /* the kind of entity that it counts, or 0 */
    tl_cell initial;
    uint32_t limit;           /* the greatest magnitude that a cell may have, as bits */
    TL_ARRAY(tilth_id) types; /* by index; index 0 is no type */
    tl_name_index type_index;
    TL_ARRAY(tl_plane_reader) readers; /* in order of pass, each once */
} tl_plane_kind;

typedef struct tl_variable_kind {
    tilth_id name;
    double initial;
    bool integer;
} tl_variable_kind;

/* What a variable holds when it is given a finite number. */
double tl_variable_value(const tl_variable_kind *kind, double number);

typedef TL_ARRAY(tl_variable_kind) tl_variable_kinds;

typedef struct tl_schema {
    tl_context *context;
    TL_ARRAY(tl_definition) definitions;
    tl_name_index positions[TL_NAMED_KINDS]; /* by kind and name: index + 1 in `definitions` */
    tl_name_index groups;                    /* 1 for each name that some type has as a group */
    tl_name_index parents;                   /* by prototype */
    TL_ARRAY(tl_plane_kind) planes;          /* plane 0 is the layer of tile types */
    tl_variable_kinds world_variables, map_variables;
    TL_ARRAY(tl_component_kind) components;
    uint32_t field_count, counting_fields, derived_count, vehicle_count, pass_count;
    uint32_t reach;         /* the longest of any pass */
    bool has_derived_costs; /* of some vehicle */
} tl_schema;

/* Copies the definitions of `model` that last at least as long as `least`, or with NULL starts with
 * the built-in ones. Free it after a failure too. */
tilth_status tl_schema_init(tl_schema *schema, tl_context *context, const tl_schema *model,
                            tl_lifetime least);
void tl_schema_free(tl_schema *schema);

/* Adds a definition that has been checked. A rule's ops or instructions are copied, and it takes
 * the place of any of its name. */
tilth_status tl_schema_add(tl_schema *schema, tl_definition definition);

/* Finds dormant ones too. NULL if there is none. The pointer is valid until the next addition. */
static inline const tl_definition *tl_schema_find_any(const tl_schema *schema, tl_kind kind,
                                                      tilth_id name) {
    uint32_t position = tl_index_get(&schema->positions[kind], name);
    return position ? &schema->definitions.items[position - 1] : NULL;
}

/* The same, but not dormant. */
static inline const tl_definition *tl_schema_find(const tl_schema *schema, tl_kind kind,
                                                  tilth_id name) {
    const tl_definition *found = tl_schema_find_any(schema, kind, name);
    return found && found->lifetime != TL_DORMANT ? found : NULL;
}

const tl_definition *tl_schema_find_plane(const tl_schema *schema,
                                          tilth_id name); /* a field or layer */
tilth_status tl_schema_need(const tl_schema *schema, tl_kind kind, tilth_id name,
                            const tl_definition **found);

/* Iterates over a type's traits, an event's listeners or a vehicle's deposits. Start from the
 * owner. */
static inline const tl_definition *tl_schema_next(const tl_schema *schema,
                                                  const tl_definition *at) {
    return at && at->next ? &schema->definitions.items[at->next - 1] : NULL;
}

/* TL_STORED for anything but a field. */
static inline tl_source tl_source_of(const tl_schema *schema, tilth_id member) {
    const tl_definition *field = tl_schema_find(schema, TL_FIELD, member);
    return field ? schema->planes.items[field->slot].source : TL_STORED;
}

static inline bool tl_is_carried(const tl_schema *schema, uint32_t plane) {
    return plane == 0 || schema->planes.items[plane].carried;
}

const char *tl_kind_text(tl_kind kind);

#endif
