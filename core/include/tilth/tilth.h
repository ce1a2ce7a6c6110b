/* Tilth's core: tile worlds that give the same bits on every machine.
 *
 * A world holds definitions (fields, types, rules), then maps, and is advanced by ticks.
 * It belongs to one thread at a time; different worlds share nothing.
 *
 * A call that can fail returns a tilth_status, and tilth_world_error gives the sentence. It
 * changes nothing when it fails, unless it ran rules or callbacks: see tilth_world_step.
 *
 * Each call is marked with where it may be made:
 *   [any]     anywhere, callbacks included
 *   [define]  before the world is sealed
 *   [write]   anywhere but in a TILTH_HOOK_WRITE or TILTH_HOOK_READ hook
 *   [idle]    outside callbacks
 * Allocator, log and task hooks may make no call at all. Text is UTF-8.
 *
 * Some calls give an array that the world owns. One of tiles is valid until the next call of
 * tilth_map_find, tilth_zone_tiles or tilth_journey_get_info. One of entities is valid until the
 * next call of tilth_entity_find, tilth_zone_find or tilth_journey_find.
 *
 * A struct that comes with its size may gain members at its end. The others never change. */
#ifndef TILTH_TILTH_H
#define TILTH_TILTH_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TILTH_BUILDING_SHARED)
#define TILTH_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TILTH_API __attribute__((visibility("default")))
#else
#define TILTH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ------------------------------------------------------------------------------ */

typedef int32_t tilth_status;
enum {
    TILTH_OK = 0,
    TILTH_ERROR_ARGUMENT = 1, /* a null pointer, a short buffer, a value out of range */
    TILTH_ERROR_UNKNOWN = 2,  /* no such definition, map or entity */
    TILTH_ERROR_STATE = 3,    /* the call is not allowed now */
    TILTH_ERROR_MEMORY = 4,
    TILTH_ERROR_LIMIT = 5,  /* past a limit in the options */
    TILTH_ERROR_FAULT = 6,  /* a rule, callback or mod went wrong */
    TILTH_ERROR_FILE = 7,   /* a file could not be read or written */
    TILTH_ERROR_FORMAT = 8, /* not a save, a damaged one, or a newer one */
    TILTH_ERROR_REFUSED = 9 /* an action declined */
};

/* The library's version, as "major.minor.patch". [any] */
TILTH_API const char *tilth_version(void);

/* A general sentence for a status, for when there is no world to ask. [any] */
TILTH_API const char *tilth_status_text(tilth_status status);

/* ---- Worlds ------------------------------------------------------------------------------- */

typedef struct tilth_world tilth_world;

/* Stands for a name, in one world, for that world's whole life. 0 is no name. */
typedef uint32_t tilth_id;

/* Counts up from 1 and is never reused. 0 is no map. */
typedef uint32_t tilth_map_id;

/* Counts up from 1 and is never reused. 0 is no entity. */
typedef uint64_t tilth_entity;

/* Like realloc; a new_size of 0 frees. Blocks are aligned for any standard type. It may be called
 * from a task's thread, but never twice at once for one world. */
typedef void *(*tilth_allocate_fn)(void *user, void *block, size_t old_size, size_t new_size);

enum { TILTH_LOG_PRINT = 0, TILTH_LOG_NOTICE = 1, TILTH_LOG_WARNING = 2 };

/* Receives one message, with no final newline. The text ends in a zero byte, not counted. */
typedef void (*tilth_log_fn)(void *user, int32_t level, const char *text, size_t length);

/* One part of some work that can run beside the others. */
typedef void (*tilth_task_fn)(void *context, uint32_t index);

/* Must call task(context, i) once for each i below count, in any order and on any threads, and
 * return when all have ended. count is at most the `threads` option. */
typedef void (*tilth_run_tasks_fn)(void *user, tilth_task_fn task, void *context, uint32_t count);

/* The code that runs rules and diffusion. All give the same bits. */
enum {
    TILTH_BACKEND_BEST = 0,
    TILTH_BACKEND_PLAIN = 1,  /* one value at a time: the reference */
    TILTH_BACKEND_VECTOR = 2, /* portable loops, on the vectors that the compiler gives them */
    TILTH_BACKEND_AVX2 = 3,
    TILTH_BACKEND_NATIVE = 4, /* AVX2 as machine code, where the system allows executable memory */
    TILTH_BACKEND_AVX512 = 5  /* the same on 512 bits */
};

/* The limits that no option can raise. */
enum {
    TILTH_MAX_NAME = 255, /* bytes */
    TILTH_MAX_MAP_SIDE = 65536,
    TILTH_MAX_CHUNK_SIDE = 64,
    TILTH_MAX_REACH = 16,     /* how many tiles away a rule can read, give and swap */
    TILTH_MAX_DIFFUSION = 64, /* a field's rate, times its highest conductivity */
    TILTH_MAX_SPEED = 64,     /* of a vehicle, in tiles a tick */
    TILTH_MAX_SIGHT = 1024,   /* the radius of what is visible */
    TILTH_MAX_LIGHT = 128     /* the radius of a light */
};

typedef struct tilth_world_options {
    uint32_t size;
    uint32_t threads; /* 1 to 256; without run_tasks, more than 1 starts the bundled pool */
    uint64_t seed;    /* 1 */
    int32_t backend;  /* one that this processor lacks is an error */
    int32_t sleep;    /* 1; 0 runs every chunk in every tick, with the same result */
    tilth_allocate_fn allocate; /* NULL: realloc and free */
    tilth_log_fn log;           /* NULL: messages are dropped */
    tilth_run_tasks_fn run_tasks;
    void *user;               /* passed to the three hooks above */
    uint32_t max_map_side;    /* 65,536, which is also the most it can be */
    uint32_t max_fields;      /* 1,024 */
    uint32_t max_types;       /* per layer: 65,535, which is also the most it can be */
    uint32_t max_ops;         /* per rule: 16,384 */
    uint32_t max_events;      /* per tick, and timers in all: 2^24 */
    uint32_t max_event_depth; /* events raising events: 1,000 */
    uint64_t max_map_tiles;   /* 2^28 */
    uint32_t max_entities;    /* alive at once: 2^24 */
    /* When a tick leaves the core holding more bytes than this, what has slept longest is packed.
     * What is awake never is, so a busy world can exceed it, as does any in the first tick after a
     * load, when all chunks are awake. What savepoints hold does not count. 0 is no budget. */
    uint64_t memory_budget;
    /* A folder for a nameless scratch file to pack into, read at creation. NULL: memory. */
    const char *pack_folder;
    /* 1 runs the rules and diffusion of ticks on an OpenCL device, with the same result. With none
     * that is fit, or after it fails, they run on the CPU, and the log says why. */
    int32_t gpu;
} tilth_world_options;

/* Every _init fills in the defaults. Pass sizeof the struct, so that it can grow. [any] */
TILTH_API void tilth_world_options_init(tilth_world_options *options, size_t size);

/* options may be NULL, here and wherever options are taken. With no world to ask, the reason for
 * refusing them goes to their log hook. [any] */
TILTH_API tilth_status tilth_world_create(const tilth_world_options *options, tilth_world **world);

/* Frees a world, or abandons a stage. Stages go before their world. NULL is ignored. [idle] */
TILTH_API void tilth_world_destroy(tilth_world *world);

/* The sentence for the last failure, valid until the next one. [any] */
TILTH_API const char *tilth_world_error(const tilth_world *world);

/* Sets that sentence and returns status: how a callback reports a failure. [any] */
TILTH_API tilth_status tilth_world_fail(tilth_world *world, tilth_status status, const char *text);

/* Sends a message to the world's log hook. text[length] must be a zero byte. [any] */
TILTH_API void tilth_world_log(tilth_world *world, int32_t level, const char *text, size_t length);

/* Calls the world's allocator, for a layer built on the core. [any] */
TILTH_API void *tilth_world_allocate(tilth_world *world, void *block, size_t old_size,
                                     size_t new_size);

typedef struct tilth_world_info {
    uint64_t tick; /* the running tick, or else the last one; 0 before the first */
    uint64_t seed;
    uint64_t tiles;      /* that are generated, over all maps */
    uint64_t memory;     /* bytes that the core holds */
    uint64_t chunk_runs; /* times a rule or diffusion ran on a chunk in the last tick */
    uint64_t packed;     /* fields and layers of chunks that are packed */
    int32_t backend;
    int32_t stopped;           /* 1 after a fault */
    int32_t busy;              /* 1 inside a callback */
    tilth_map_id last_map;     /* the highest id given so far */
    uint64_t searched;         /* tiles that searches for paths have settled since the last load */
    int32_t gpu;               /* 1 while a device is in use */
    uint64_t savepoint_memory; /* the part of `memory` that only savepoints hold */
    uint64_t all_chunk_runs;   /* as chunk_runs, but since the last load, and with applied rules */
    uint32_t hashing; /* while TILTH_HOOK_WRITE hooks run for a hash alone, its format; else 0 */
    tilth_entity last_entity;  /* the highest id given so far */
    uint64_t entities, timers; /* how many there are */
    uint64_t mended; /* about how many tiles have been visited to keep derived values current */
    uint64_t memory_budget; /* the option, for a layer built on the core */
} tilth_world_info;

/* Fills in the struct above; pass its sizeof. [any] */
TILTH_API tilth_status tilth_world_get_info(tilth_world *world, tilth_world_info *info,
                                            size_t size);

/* ---- Names -------------------------------------------------------------------------------- */

/* The layer that every world has, and the events that the core raises. */
enum {
    TILTH_LAYER_TYPE = 1,
    TILTH_EVENT_TICK = 2,
    TILTH_EVENT_CHANGED = 3,
    TILTH_EVENT_ENTER = 4, /* these three have the entity, its tile and its vehicle */
    TILTH_EVENT_BLOCKED = 5,
    TILTH_EVENT_ARRIVED = 6
};

/* The id of a name of 1 to 255 bytes, made if it is new. Groups and tags are just names. [any] */
TILTH_API tilth_status tilth_name_id(tilth_world *world, const char *name, tilth_id *id);

/* The text of an id, valid for the world's life; NULL if there is no such id. [any] */
TILTH_API const char *tilth_name_text(const tilth_world *world, tilth_id id);

/* ---- Definitions --------------------------------------------------------------------------
 * Fields, layers, properties and variables share one set of names. Whatever a definition refers
 * to must be defined before it. Each `id` result may be NULL. */

typedef struct tilth_field_options {
    uint32_t size;
    int32_t integer; /* 0: float32; 1: int32 */
    double initial;
    float diffusion;       /* alpha per tick, 0 to 64; above 0.25 it is taken in equal steps */
    tilth_id conductivity; /* a property, not negative, that scales the flow; or 0 */
    /* A kind of entity, or 0. An integer field then holds how many of those are on each tile, so
     * that tile rules can read that. It cannot be written, and is not saved or hashed. */
    tilth_id counts;
} tilth_field_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_field_options_init(tilth_field_options *options, size_t size);

/* A number per tile. A field that diffuses holds magnitudes up to 1e37. [define] */
TILTH_API tilth_status tilth_define_field(tilth_world *world, const char *name,
                                          const tilth_field_options *options, tilth_id *id);

/* A further type per tile, such as its biome. New tiles have the type named `initial`, which is
 * defined afterward, or none for 0. [define] */
TILTH_API tilth_status tilth_define_layer(tilth_world *world, const char *name, tilth_id initial,
                                          tilth_id *id);

/* A type for the tiles of a layer. [define] */
TILTH_API tilth_status tilth_define_type(tilth_world *world, const char *name, tilth_id layer,
                                         tilth_id *id);

/* A number on every type of a layer. A tile with no type has `initial` too. [define] */
TILTH_API tilth_status tilth_define_property(tilth_world *world, const char *name, tilth_id layer,
                                             float initial, tilth_id *id);

/* Gives a type its own value of a property. [define] */
TILTH_API tilth_status tilth_define_type_value(tilth_world *world, tilth_id type, tilth_id property,
                                               float value);

/* Puts a type in a group. [define] */
TILTH_API tilth_status tilth_define_type_group(tilth_world *world, tilth_id type, tilth_id group);

/* Makes a field or layer go along with the type in a swap. [define] */
TILTH_API tilth_status tilth_define_carried(tilth_world *world, tilth_id member);

/* A saved number that rules can read: one for the world, or with per_map one a map. [define] */
TILTH_API tilth_status tilth_define_variable(tilth_world *world, const char *name, int32_t per_map,
                                             double initial, tilth_id *id);

/* Makes a property or variable hold integers. A property's values must be whole and at most 2^24 in
 * size. A variable truncates, and refuses 2^53 or more. [define] */
TILTH_API tilth_status tilth_define_integer(tilth_world *world, tilth_id property_or_variable);

/* An event that rules and callbacks can raise. [define] */
TILTH_API tilth_status tilth_define_event(tilth_world *world, const char *name, tilth_id *id);

/* What a component's field holds, and in which member of a tilth_value. */
enum {
    TILTH_NOTHING = -1, /* nil, which only an entity rule's call gives and takes */
    TILTH_NUMBER = 0,   /* number, which must be finite */
    TILTH_INTEGER = 1,  /* integer, as are all below but text */
    TILTH_BOOLEAN = 2,
    TILTH_TEXT = 3,
    TILTH_TYPE = 4,   /* a type's id or 0; saved by name */
    TILTH_ENTITY = 5, /* an entity's id or 0; like the next two, it may since have been removed */
    TILTH_MAP = 6,    /* a map's id or 0 */
    TILTH_TILE = 7    /* map << 32 | y << 16 | x; or 0 */
};

typedef struct tilth_value {
    int32_t holds;
    double number;
    int64_t integer;
    const char *text; /* when read, valid until the field is next changed */
} tilth_value;

/* Makes one prototype, which is any name, a descendant of another. [define] */
TILTH_API tilth_status tilth_define_parent(tilth_world *world, tilth_id prototype, tilth_id parent);

/* Something that an entity can have, once. [define] */
TILTH_API tilth_status tilth_define_component(tilth_world *world, const char *name, tilth_id *id);

/* Adds a field, of up to 255, that starts as `initial`, whose text has at most 255 bytes. With
 * `list`, it is a list of such values, which starts empty. [define] */
TILTH_API tilth_status tilth_define_component_field(tilth_world *world, tilth_id component,
                                                    const char *name, const tilth_value *initial,
                                                    int32_t list, tilth_id *id);

enum {
    TILTH_RENAME_MEMBER = 0, /* a field, layer or variable */
    TILTH_RENAME_TYPE = 1,
    TILTH_RENAME_COMPONENT = 2,
    TILTH_RENAME_COMPONENT_FIELD = 3, /* a field of the component that is now named `owner` */
    TILTH_RENAME_PROTOTYPE = 4,
    TILTH_RENAME_EVENT = 5, /* of timers */
    TILTH_RENAME_VEHICLE = 6
};

/* Reads what was saved as `from` as `to`. Renames do not chain. One made on a stage applies only to
 * the first state that the stage is given. [define] */
TILTH_API tilth_status tilth_define_rename(tilth_world *world, int32_t what, tilth_id owner,
                                           tilth_id from, tilth_id to);

/* Ends the definitions. The first call that needs the world's state does this too. [any] */
TILTH_API tilth_status tilth_world_seal(tilth_world *world);

/* ---- Rules --------------------------------------------------------------------------------
 * A rule is a list of ops without branches, run for every tile. Each op gives a number, a truth or
 * a type, and a, b and c are the positions of earlier ops. Every read sees the map as it was when
 * the rule began. dx and dy are at most TILTH_MAX_REACH in size. Off the map, a tile has no type
 * and the field values of the rule's own tile.
 *
 * A number is a float32, or a 64-bit integer that wraps, as in Lua. Places, sizes, the tick,
 * counts, floors and whatever is defined to hold integers give integers. So do + - * // %, MIN,
 * MAX, NEGATE, ABS and SELECT if all their numbers are; otherwise those become floats first.
 * Comparisons are exact. */
enum {
    TILTH_OP_NUMBER = 1,    /* the float `value` */
    TILTH_OP_TRUTH = 2,     /* value != 0 */
    TILTH_OP_TYPE = 3,      /* the type `name`, or none for 0 */
    TILTH_OP_READ = 4,      /* the field or layer `name` at dx, dy; or the variable `name` */
    TILTH_OP_EXISTS = 5,    /* whether dx, dy is on the map */
    TILTH_OP_X = 6,         /* the tile's column */
    TILTH_OP_Y = 7,         /* the tile's row */
    TILTH_OP_TICK = 8,      /* the tick where a holds, else 0; keeps such chunks awake */
    TILTH_OP_RANDOM = 9,    /* draw number b in [0, 1) where a holds, else 0; keeps them awake */
    TILTH_OP_PROPERTY = 10, /* the property `name` of type a */
    TILTH_OP_IS = 11,       /* whether type a is `name` or in the group `name` */
    TILTH_OP_ADD = 12,
    TILTH_OP_SUBTRACT = 13,
    TILTH_OP_MULTIPLY = 14,
    TILTH_OP_DIVIDE = 15,
    TILTH_OP_MODULO = 16, /* a - floor(a / b) * b, in floats */
    TILTH_OP_POWER = 17,
    TILTH_OP_MIN = 18, /* b < a ? b : a */
    TILTH_OP_MAX = 19, /* a < b ? b : a */
    TILTH_OP_NEGATE = 20,
    TILTH_OP_ABS = 21,
    TILTH_OP_FLOOR = 22, /* what no integer can hold stays a float */
    TILTH_OP_SQRT = 23,
    TILTH_OP_EXP = 24,
    TILTH_OP_LOG = 25,
    TILTH_OP_SIN = 26,
    TILTH_OP_COS = 27,
    TILTH_OP_ATAN = 28, /* the angle of the point x = b, y = a */
    TILTH_OP_LESS = 29,
    TILTH_OP_LESS_EQUAL = 30,
    TILTH_OP_EQUAL = 31, /* of two numbers, two truths, or two types of one layer */
    TILTH_OP_AND = 32,
    TILTH_OP_OR = 33,
    TILTH_OP_NOT = 34,
    TILTH_OP_SELECT = 35, /* a ? b : c */
    TILTH_OP_STORE = 36,  /* where a holds, b goes to the field or layer `name`; once a name */
    TILTH_OP_EMIT = 37,   /* where a holds, raises the event `name` */
    TILTH_OP_FAIL = 38,   /* where a holds, a fault; the text of `name` says what is wrong */
    TILTH_OP_NOISE = 39,  /* tilth_noise at x = a, y = b in channel c */
    /* The variable `name` where a holds, else 0. Its changes wake only such chunks. */
    TILTH_OP_VARIABLE = 40,
    /* Where a holds, b of the field `name` goes to the tile at dx, dy. Once all stores are done,
     * each tile loses its gifts and then gains those for it, both by their dy and then their dx. A
     * fraction for an integer field is a fault, as is a result that the field cannot hold. */
    TILTH_OP_GIVE = 41,
    /* Where a holds, asks to exchange the type and all that is carried with the tile at dx, dy,
     * after the gifts. A tile's last request counts. It is granted if it has a higher rank, by
     * chance, than every other that touches either tile. Both ops ignore a tile off the map. */
    TILTH_OP_SWAP = 42,
    TILTH_OP_WIDTH = 43, /* of the map */
    TILTH_OP_HEIGHT = 44,
    TILTH_OP_INTEGER = 45, /* dx + dy * 2^32 */
    /* Lua's // % & | ~ and <<; a negative shift goes right. Where c holds, it is a fault to divide
     * an integer by 0, or to take the bits of a float that equals no integer. */
    TILTH_OP_QUOTIENT = 46,
    TILTH_OP_REMAINDER = 47,
    TILTH_OP_BIT_AND = 48,
    TILTH_OP_BIT_OR = 49,
    TILTH_OP_BIT_XOR = 50,
    TILTH_OP_SHIFT = 51,
    TILTH_OP_AS_STORED = 52, /* a, as the field `name` would hold it */
    /* What a is for the tile at dx, dy, or 0 off the map. A truth counts as 1. Only constants, the
     * tile's own fields and layers, PROPERTY, IS, logic and comparisons may lead to a. */
    TILTH_OP_AT = 53,
    /* The sum of such an a around the tile at dx, dy, without that tile. Here b is the radius and c
     * a TILTH_SHAPE_. Floats are added in each row from the west, and then the rows from the north.
     */
    TILTH_OP_SUM = 54
};

/* The tiles within a radius r: all; those with |dx| + |dy| <= r; or with dx^2 + dy^2 <= r^2. */
enum { TILTH_SHAPE_SQUARE = 0, TILTH_SHAPE_DIAMOND = 1, TILTH_SHAPE_DISC = 2 };

typedef struct tilth_op {
    uint32_t code;
    uint32_t a, b, c;
    tilth_id name;
    int32_t dx, dy;
    float value;
    tilth_id source; /* a name such as "file:line" that opens this op's messages; or 0 */
} tilth_op;

/* When a rule runs. A generator runs once on each new chunk, and raises no events. It cannot reach
 * neighbors, variables or the tick, and its random numbers do not depend on the tick. */
enum { TILTH_WHEN_TICK = 0, TILTH_WHEN_APPLIED = 1, TILTH_WHEN_GENERATED = 2 };

typedef struct tilth_rule_options {
    uint32_t size;
    uint32_t every; /* 1; runs in the ticks for which tick % every is `phase` */
    int32_t before_diffusion;
    tilth_id with_tag;    /* only on maps with this tag; or 0 */
    tilth_id without_tag; /* not on maps with this tag; or 0 */
    int32_t when;
    uint32_t phase; /* below `every` */
} tilth_rule_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_rule_options_init(tilth_rule_options *options, size_t size);

/* Rules on one side of diffusion run in the order defined. The ops are checked and copied. [define]
 */
TILTH_API tilth_status tilth_define_rule(tilth_world *world, const char *name, const tilth_op *ops,
                                         uint32_t count, const tilth_rule_options *options);

/* A rule's intermediate form as text for people, with the width of each value's lanes on a map as
 * it is now; or an entity rule's instructions. The text is valid until this is next called. [any]
 */
TILTH_API tilth_status tilth_rule_describe(tilth_world *world, tilth_map_id map, tilth_id rule,
                                           const char **text);

/* Perlin noise from -1 to 1, with one bump or so to a unit of x and y. Only the seed and these
 * three numbers decide it, and channels are unrelated to each other. [any] */
TILTH_API tilth_status tilth_noise(tilth_world *world, float x, float y, float channel,
                                   float *value);

/* ---- Maps ---------------------------------------------------------------------------------
 * (0, 0) is the northwest corner. A `member` is a field, a layer or, for reading, a property.
 * As a double, a layer's value is the type's id. In a buffer, each tile takes four bytes, row
 * after row: a float, an int32_t for an integer field, or a tilth_id for a layer.
 *
 * A lazy map generates a chunk only when it is written or tilth_map_generate asks for it. Until
 * then rules take it to be off the map, nothing travels there, and sums and counts leave it out.
 * Reading its tiles gives what they would be, and leaves no trace. */

typedef struct tilth_point {
    int32_t x, y;
} tilth_point;

typedef struct tilth_rect {
    int32_t x, y, width, height;
} tilth_rect;

/* The sides of a map that join the opposite ones, for neighbors, diffusion, searches and paths.
 * Such a side must be longer than twice the reach of each rule that runs there, and at least 3. */
enum { TILTH_WRAP_X = 1, TILTH_WRAP_Y = 2 };

typedef struct tilth_map_options {
    uint32_t size;
    uint32_t chunk_side;  /* 1 to 64; 64 is fastest, and none changes a result unless it is lazy */
    tilth_id fill;        /* the type of every tile, before generators run; or 0 */
    int32_t lazy;         /* max_map_tiles then limits only what is generated */
    const tilth_id *tags; /* which choose its generators */
    uint32_t tag_count;
    uint32_t wrap; /* TILTH_WRAP_X, TILTH_WRAP_Y, both or 0 */
} tilth_map_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_map_options_init(tilth_map_options *options, size_t size);

/* Makes a map, and runs its generators unless it is lazy. [write] */
TILTH_API tilth_status tilth_map_create(tilth_world *world, int32_t width, int32_t height,
                                        const tilth_map_options *options, tilth_map_id *map);

/* Removes a map. The entities on it stay, with no place. [write] */
TILTH_API tilth_status tilth_map_remove(tilth_world *world, tilth_map_id map);

typedef struct tilth_map_info {
    int32_t width, height;
    uint32_t chunk_side;
    uint32_t chunk_columns, chunk_rows;
    int32_t paused, lazy;
    tilth_rect generated; /* the bounds of the generated chunks */
    uint64_t tiles;       /* that are generated */
    uint32_t wrap;
    uint64_t revision; /* while it stays the same, so does each of tilth_map_revision */
} tilth_map_info;

/* Fills in the struct above; pass its sizeof. [any] */
TILTH_API tilth_status tilth_map_get_info(tilth_world *world, tilth_map_id map,
                                          tilth_map_info *info, size_t size);

/* Packs the whole map now; or, given an area to keep, what sleeps outside it. It can still be read,
 * and whatever is written or wakes is unpacked again, so this changes no result. [any] */
TILTH_API tilth_status tilth_map_pack(tilth_world *world, tilth_map_id map, const tilth_rect *keep);

/* Whether none of it is unpacked. That can differ between equal worlds, so a simulation must not
 * depend on it. [any] */
TILTH_API tilth_status tilth_map_is_packed(tilth_world *world, tilth_map_id map, int32_t *result);

/* Generates the chunks of an area, as far as they are not yet. [write] */
TILTH_API tilth_status tilth_map_generate(tilth_world *world, tilth_map_id map,
                                          const tilth_rect *area);

/* Whether the tile's chunk has been generated. [any] */
TILTH_API tilth_status tilth_tile_is_generated(tilth_world *world, tilth_map_id map, int32_t x,
                                               int32_t y, int32_t *result);

/* Runs a TILTH_WHEN_APPLIED rule over a map, paused or not. `changed`, which may be NULL, tells
 * whether it changed any tile. A fault stops the world, as in a tick. [write] */
TILTH_API tilth_status tilth_map_apply(tilth_world *world, tilth_map_id map, tilth_id rule,
                                       int32_t *changed);

/* The same for the tiles of an area alone. They still read their neighbors outside it. [write] */
TILTH_API tilth_status tilth_map_apply_area(tilth_world *world, tilth_map_id map, tilth_id rule,
                                            const tilth_rect *area, int32_t *changed);

/* Rules and diffusion pass a paused map by. [write] */
TILTH_API tilth_status tilth_map_set_paused(tilth_world *world, tilth_map_id map, int32_t paused);

/* Gives a map a tag, or with 0 takes it away. [write] */
TILTH_API tilth_status tilth_map_set_tag(tilth_world *world, tilth_map_id map, tilth_id tag,
                                         int32_t present);

/* Whether the map has the tag. [any] */
TILTH_API tilth_status tilth_map_has_tag(tilth_world *world, tilth_map_id map, tilth_id tag,
                                         int32_t *present);

/* Gives TILTH_NUMBER, TILTH_INTEGER or TILTH_TYPE: what a member has in a buffer. [any] */
TILTH_API tilth_status tilth_member_holds(tilth_world *world, tilth_id member, int32_t *holds);

/* Reads one member of one tile. [any] */
TILTH_API tilth_status tilth_tile_get(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                      tilth_id member, double *value);

/* Writes one member of one tile. An integer field truncates and saturates. NaN and infinity are
 * refused. [write] */
TILTH_API tilth_status tilth_tile_set(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                      tilth_id member, double value);

/* Exchanges the type, and all that is carried, of two tiles of any maps. [write] */
TILTH_API tilth_status tilth_tile_swap(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                       tilth_map_id other_map, int32_t other_x, int32_t other_y);

/* Takes an amount of a field from one tile and adds it to another. An integer field refuses a
 * fraction, and a result that it cannot hold. [write] */
TILTH_API tilth_status tilth_tile_give(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                       tilth_map_id other_map, int32_t other_x, int32_t other_y,
                                       tilth_id field, double amount);

/* Whether the tile has, in any layer, that type or a type of that group. [any] */
TILTH_API tilth_status tilth_tile_is(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                     tilth_id type_or_group, int32_t *result);

/* area lies within the map, and NULL means all of it. size is the buffer's, in bytes. [any] */
TILTH_API tilth_status tilth_map_read(tilth_world *world, tilth_map_id map, tilth_id member,
                                      const tilth_rect *area, void *buffer, size_t size);

/* Writes an area from a buffer, laid out as for tilth_map_read. [write] */
TILTH_API tilth_status tilth_map_write(tilth_world *world, tilth_map_id map, tilth_id member,
                                       const tilth_rect *area, const void *buffer, size_t size);

/* Sets a member to one value in an area, or with NULL everywhere. [write] */
TILTH_API tilth_status tilth_map_fill(tilth_world *world, tilth_map_id map, tilth_id member,
                                      const tilth_rect *area, double value);

/* The total of a field or property, the same for any chunk side. [any] */
TILTH_API tilth_status tilth_map_sum(tilth_world *world, tilth_map_id map, tilth_id member,
                                     double *sum);

/* The number of tiles for which tilth_tile_is holds. [any] */
TILTH_API tilth_status tilth_map_count(tilth_world *world, tilth_map_id map, tilth_id type_or_group,
                                       uint64_t *count);

/* tilth_map_sum for an area. [any] */
TILTH_API tilth_status tilth_map_sum_area(tilth_world *world, tilth_map_id map, tilth_id member,
                                          const tilth_rect *area, double *sum);

/* tilth_map_count for an area. [any] */
TILTH_API tilth_status tilth_map_count_area(tilth_world *world, tilth_map_id map,
                                            tilth_id type_or_group, const tilth_rect *area,
                                            uint64_t *count);

/* The tiles that tilth_map_count_area counts, row after row. The array is valid until any call
 * next gives tiles. [any] */
TILTH_API tilth_status tilth_map_find(tilth_world *world, tilth_map_id map, tilth_id type_or_group,
                                      const tilth_rect *area, const tilth_point **tiles,
                                      uint32_t *count);

/* A number that grows whenever a member may have changed in a chunk, for renderers. [any] */
TILTH_API tilth_status tilth_map_revision(tilth_world *world, tilth_map_id map, tilth_id member,
                                          uint32_t chunk_column, uint32_t chunk_row,
                                          uint64_t *revision);

/* Reads a variable of a map, or with map 0 of the world. [any] */
TILTH_API tilth_status tilth_variable_get(tilth_world *world, tilth_map_id map, tilth_id variable,
                                          double *value);

/* Writes a variable of a map, or with map 0 of the world. [write] */
TILTH_API tilth_status tilth_variable_set(tilth_world *world, tilth_map_id map, tilth_id variable,
                                          double value);

/* ---- Entities -----------------------------------------------------------------------------
 * Where a call takes a `component` to choose entities by, 0 means all. So it does for a `kind`,
 * which is a component, or else a prototype with its descendants. */

/* Makes an entity with no place. prototype is any name or 0, which the core only keeps. [write] */
TILTH_API tilth_status tilth_entity_create(tilth_world *world, tilth_id prototype,
                                           tilth_entity *entity);

/* Removes it with its components, and any zone or journey. [write] */
TILTH_API tilth_status tilth_entity_remove(tilth_world *world, tilth_entity entity);

typedef struct tilth_entity_info {
    tilth_id prototype;
    tilth_map_id map; /* 0 when it has no place */
    int32_t x, y;
} tilth_entity_info;

/* Fills in the struct above; pass its sizeof. [any] */
TILTH_API tilth_status tilth_entity_get_info(tilth_world *world, tilth_entity entity,
                                             tilth_entity_info *info, size_t size);

/* Whether it has that prototype, or a descendant of it. [any] */
TILTH_API tilth_status tilth_entity_is(tilth_world *world, tilth_entity entity, tilth_id prototype,
                                       int32_t *result);

/* Puts an entity on a tile. Map 0 takes its place away. [write] */
TILTH_API tilth_status tilth_entity_move(tilth_world *world, tilth_entity entity, tilth_map_id map,
                                         int32_t x, int32_t y);

/* Moves *entity on to the next higher id, or to 0 after the last. Start from 0. [any] */
TILTH_API tilth_status tilth_entity_next(tilth_world *world, tilth_id component,
                                         tilth_entity *entity);

/* How many entities have the component. [any] */
TILTH_API tilth_status tilth_entity_count(tilth_world *world, tilth_id component, uint64_t *count);

/* Those within an area, or with NULL on the map, by id. The array is valid until any call next
 * gives entities. [any] */
TILTH_API tilth_status tilth_entity_find(tilth_world *world, tilth_map_id map,
                                         const tilth_rect *area, tilth_id component,
                                         const tilth_entity **entities, uint32_t *count);

/* How many entities of a kind are on a tile, or in the square within a radius of it. [any] */
TILTH_API tilth_status tilth_tile_count_entities(tilth_world *world, tilth_map_id map, int32_t x,
                                                 int32_t y, tilth_id kind, uint32_t radius,
                                                 uint64_t *count);

/* The entity of a kind on a tile that has the lowest id, or 0. [any] */
TILTH_API tilth_status tilth_tile_entity(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                         tilth_id kind, tilth_entity *entity);

/* Moves *component on to the next one that the entity has, or to 0 after the last. Start from 0.
 * With entity 0, this goes through all components. Dormant ones are included. [any] */
TILTH_API tilth_status tilth_component_next(tilth_world *world, tilth_entity entity,
                                            tilth_id *component);

typedef struct tilth_component_field_info {
    tilth_id name; /* 0 past the last field */
    int32_t holds, list, dormant;
} tilth_component_field_info;

/* Describes a component's field by its position, from 0. Pass the struct's sizeof. [any] */
TILTH_API tilth_status tilth_component_get_field(tilth_world *world, tilth_id component,
                                                 uint32_t position,
                                                 tilth_component_field_info *info, size_t size);

/* Reads a field that is no list or text, of each of some entities. `values` has a double for each
 * if it holds TILTH_NUMBER, and else an int64_t. [any] */
TILTH_API tilth_status tilth_component_read(tilth_world *world, const tilth_entity *entities,
                                            uint32_t count, tilth_id component, tilth_id field,
                                            void *values);

/* Writes one in the same way. If an entity or value is refused, none is written. [write] */
TILTH_API tilth_status tilth_component_write(tilth_world *world, const tilth_entity *entities,
                                             uint32_t count, tilth_id component, tilth_id field,
                                             const void *values);

/* Gives an entity a component. Does nothing if it has it already. [write] */
TILTH_API tilth_status tilth_component_add(tilth_world *world, tilth_entity entity,
                                           tilth_id component);

/* Takes a component away. Does nothing if it has none. [write] */
TILTH_API tilth_status tilth_component_remove(tilth_world *world, tilth_entity entity,
                                              tilth_id component);

/* Whether the entity has the component. [any] */
TILTH_API tilth_status tilth_component_has(tilth_world *world, tilth_entity entity,
                                           tilth_id component, int32_t *result);

/* Reads a field. index counts from 0, and is 0 for a field that is no list. [any] */
TILTH_API tilth_status tilth_component_get(tilth_world *world, tilth_entity entity,
                                           tilth_id component, tilth_id field, uint32_t index,
                                           tilth_value *value);

/* Writes a field. An index that is a list's length adds an item. [write] */
TILTH_API tilth_status tilth_component_set(tilth_world *world, tilth_entity entity,
                                           tilth_id component, tilth_id field, uint32_t index,
                                           const tilth_value *value);

/* The length of a list, or -1 for a field that is no list. [any] */
TILTH_API tilth_status tilth_component_get_length(tilth_world *world, tilth_entity entity,
                                                  tilth_id component, tilth_id field,
                                                  int32_t *length);

/* Resizes a list, up to 2^24 items. New items are zero or empty. [write] */
TILTH_API tilth_status tilth_component_set_length(tilth_world *world, tilth_entity entity,
                                                  tilth_id component, tilth_id field,
                                                  int32_t length);

/* ---- Chance and math ---------------------------------------------------------------------- */

/* An even draw from `low` to `high` out of a stream, which is any name. Each stream's numbers
 * follow from the seed and its name, and its position is part of the state. [write] */
TILTH_API tilth_status tilth_random(tilth_world *world, tilth_id stream, int64_t low, int64_t high,
                                    int64_t *drawn);

/* How far a stream has come. It starts at 0. [any] */
TILTH_API tilth_status tilth_random_get_position(tilth_world *world, tilth_id stream,
                                                 uint64_t *position);

/* Moves a stream to a position. [write] */
TILTH_API tilth_status tilth_random_set_position(tilth_world *world, tilth_id stream,
                                                 uint64_t position);

/* An even draw among the generated tiles that have the type or group `is`, whose field or property
 * `having` is above 0, and that with `empty` have no entity. Any of the three may be 0. The tile is
 * -1, -1 if none matches. Only the stream and what the map holds decide it. [write] */
TILTH_API tilth_status tilth_map_random_tile(tilth_world *world, tilth_map_id map, tilth_id stream,
                                             tilth_id is, tilth_id having, int32_t empty,
                                             tilth_point *tile);

/* Of a tile's 4 or 8 neighbors, the one where a field or property is highest, or with `down`
 * lowest, if that beats the tile itself; or else -1, -1. A tie goes to the first clockwise from
 * north. Down a distance field, it is the next step of a cheapest path, by the field's own moves.
 * [any] */
TILTH_API tilth_status tilth_tile_uphill(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                         tilth_id member, int32_t neighbors, int32_t down,
                                         tilth_point *best);

enum {
    TILTH_MATH_SQRT = 0,
    TILTH_MATH_EXP = 1,
    TILTH_MATH_LOG = 2,
    TILTH_MATH_SIN = 3,
    TILTH_MATH_COS = 4,
    TILTH_MATH_TAN = 5,
    TILTH_MATH_ASIN = 6,
    TILTH_MATH_ACOS = 7,
    TILTH_MATH_ATAN = 8, /* of a / b; this and the next two use b */
    TILTH_MATH_POW = 9,
    TILTH_MATH_LOG_IN_BASE = 10
};

/* A function as mods and entity rules have it, with the same bits on every machine. [any] */
TILTH_API double tilth_math(int32_t function, double a, double b);

/* ---- Entity rules -------------------------------------------------------------------------
 * An entity rule is a program that runs for one entity after another, among the tile rules. Each
 * entity sees what the earlier ones did.
 *
 * In an instruction, `result`, a, b and c are registers, below 65,536. A register holds nil, a
 * boolean, an integer, a double, a text, a table, a map, a tile, an entity or an entity's
 * component. These behave as in Lua, and a value of the wrong sort is a fault. A register is nil
 * when a pass begins; a table or text that an entity made is gone after its turn. */
enum {
    /* Constants. The text is `name`, or empty for 0. */
    TILTH_DO_NIL = 1,
    TILTH_DO_BOOLEAN = 2, /* `integer`, as is the next */
    TILTH_DO_INTEGER = 3,
    TILTH_DO_NUMBER = 4,
    TILTH_DO_TEXT = 5,
    TILTH_DO_TABLE = 6, /* a new one */
    TILTH_DO_SET = 7,   /* a[b] = c */
    TILTH_DO_GET = 8,   /* a[b], or c where that is nil */
    TILTH_DO_LENGTH = 9,
    TILTH_DO_MOVE = 10,

    /* Lua's operators and math functions, on a and b. */
    TILTH_DO_ADD = 11,
    TILTH_DO_SUBTRACT = 12,
    TILTH_DO_MULTIPLY = 13,
    TILTH_DO_DIVIDE = 14,
    TILTH_DO_QUOTIENT = 15,
    TILTH_DO_REMAINDER = 16,
    TILTH_DO_BIT_AND = 17,
    TILTH_DO_BIT_OR = 18,
    TILTH_DO_BIT_XOR = 19,
    TILTH_DO_SHIFT_LEFT = 20,
    TILTH_DO_SHIFT_RIGHT = 21,
    TILTH_DO_MIN = 22,
    TILTH_DO_MAX = 23,
    TILTH_DO_FMOD = 24,
    TILTH_DO_NEGATE = 25,
    TILTH_DO_ABS = 26,
    TILTH_DO_FLOOR = 27,
    TILTH_DO_CEIL = 28,
    TILTH_DO_MATH = 29, /* tilth_math, of the function `integer` */
    TILTH_DO_NOT = 30,

    /* A test goes on at `target` if it holds, and else at `otherwise`. Only JUMP can go back. */
    TILTH_DO_END = 31,
    TILTH_DO_JUMP = 32,
    TILTH_DO_IF = 33,
    TILTH_DO_IF_EQUAL = 34,
    TILTH_DO_IF_LESS = 35,
    TILTH_DO_IF_LESS_EQUAL = 36,
    TILTH_DO_IF_FIRST = 37, /* `for result = a, b, c` has a first turn */
    TILTH_DO_IF_NEXT = 38,  /* it has one after that in which the counter was a */
    TILTH_DO_FAIL = 39,     /* with the message a */
    /* The program's `call` gets `integer` and the items 1 to b of the table a. The result is a
     * table of what it gives. */
    TILTH_DO_CALL = 40,

    TILTH_DO_TICK = 41,
    TILTH_DO_RANDOM = 42,       /* math.random out of the stream `name`, with `integer` arguments */
    TILTH_DO_VARIABLE = 43,     /* `name`, of the map a if each map has it */
    TILTH_DO_SET_VARIABLE = 44, /* to b */
    TILTH_DO_FIND_MAP = 45,     /* the map whose id is a, or nil */
    TILTH_DO_WIDTH = 46,        /* of the map a, as are the next three */
    TILTH_DO_HEIGHT = 47,
    TILTH_DO_TILE_AT = 48,     /* at b, c */
    TILTH_DO_RANDOM_TILE = 49, /* the stream `name`; `second` is, `third` having, b empty */

    /* Of a tile or an entity a. */
    TILTH_DO_X = 50,
    TILTH_DO_Y = 51,
    TILTH_DO_MAP = 52,
    TILTH_DO_EXISTS = 53,
    TILTH_DO_EMIT = 54, /* the event `name` */

    /* Of the tile a. Off the map, it has the fields of the last tile that it was reached from. */
    TILTH_DO_OFFSET = 55,   /* the tile b east and c south of it */
    TILTH_DO_NEIGHBOR = 56, /* number b of its `integer`, from 1 in the north; or nil */
    TILTH_DO_READ = 57,     /* the field, layer or property `name`; a type is its name as a text */
    TILTH_DO_WRITE = 58,    /* b to it */
    TILTH_DO_IS = 59,       /* c is true, or it has the type or group whose name is b */
    TILTH_DO_COUNT = 60,    /* that, around it within the radius c, in the TILTH_SHAPE_ `integer` */
    TILTH_DO_SUM = 61,      /* the same of the field or property `name` */
    TILTH_DO_UPHILL = 62,   /* by `name`, among `integer` neighbors; or nil */
    TILTH_DO_DOWNHILL = 63,
    TILTH_DO_SWAP = 64,           /* with the tile b */
    TILTH_DO_GIVE = 65,           /* c of the field `name` to the tile b */
    TILTH_DO_COUNT_ENTITIES = 66, /* of the kind whose name is b, within the radius c */
    TILTH_DO_ENTITY = 67,         /* the first there of that kind, or nil */
    TILTH_DO_ENTITIES = 68,       /* a table of those within the radius c, by id */

    TILTH_DO_SELF = 69,  /* the entity whose turn it is */
    TILTH_DO_SPAWN = 70, /* an entity of the prototype `name` */

    /* Of the entity a. */
    TILTH_DO_REMOVE = 71,
    TILTH_DO_ID = 72,
    TILTH_DO_PROTOTYPE = 73, /* its name, or nil */
    TILTH_DO_DESCENDS = 74,  /* from the prototype whose name is b */
    TILTH_DO_MATCHES = 75,   /* it exists, and is of the kind whose name is b, if that is not nil */
    TILTH_DO_TILE = 76,      /* or nil */
    TILTH_DO_PLACE = 77,     /* on the tile b, or on none */
    TILTH_DO_COMPONENT = 78, /* `name`, or nil */
    TILTH_DO_ATTACH = 79,    /* the same, which it gains if need be */
    TILTH_DO_DETACH = 80,

    /* The field `second`, which is no list, of a, which is a component `name`. */
    TILTH_DO_FIELD = 81,     /* with `integer` 1, a whole number reads as an integer */
    TILTH_DO_SET_FIELD = 82, /* to b; with `integer` 1, nil leaves it as it is */

    /* What a is, as a tilth_value's `holds`; 8 for a table, 9 for a component. */
    TILTH_DO_HOLDS = 83,
    /* tilth_region_get at the tile a, of the region `name`, `integer` and `second`. */
    TILTH_DO_REGION = 84
};

typedef struct tilth_instruction {
    uint32_t code;
    uint32_t result, a, b, c;
    uint32_t target, otherwise; /* positions of instructions */
    tilth_id name, second, third;
    tilth_id source; /* as in a tilth_op */
    uint32_t unused; /* 0 */
    int64_t integer;
    double number;
} tilth_instruction;

/* Does what an instruction cannot, in the turn of `entity`. It may use the world as a listener
 * does, and must do the same whenever the state is the same, since a replay calls it again. A text
 * or TILTH_NOTHING may be among the values. Its results need only last until it is next called. */
typedef tilth_status (*tilth_call_fn)(tilth_world *world, int64_t which, tilth_entity entity,
                                      const tilth_value *arguments, uint32_t count,
                                      const tilth_value **results, uint32_t *result_count,
                                      void *user);

typedef struct tilth_program {
    uint32_t size;
    const tilth_instruction *instructions;
    uint32_t count; /* at most max_ops */
    /* Each entity starts here. What comes before runs once, and has only constants, TABLE and SET.
     * Its registers must be the lowest, and nothing later can change them or its tables. */
    uint32_t start;
    tilth_id each;             /* a kind of entity */
    int32_t shuffled;          /* 0: by id; 1: in an order drawn from the seed, rule and tick */
    uint64_t max_instructions; /* for one entity: 100 million; 0 is no limit */
    tilth_call_fn call;        /* or NULL */
    void *user;
    int32_t calls_read_tiles; /* 1 if `call` may read a distance or light field */
} tilth_program;

/* Fills in the defaults. [any] */
TILTH_API void tilth_program_init(tilth_program *program, size_t size);

/* An entity made during the pass waits for the next, and one that is removed or on a paused map is
 * passed by. So is one on no map, if the options have `with_tag`. The rule must run in ticks. The
 * program is checked and copied. [define] */
TILTH_API tilth_status tilth_define_entity_rule(tilth_world *world, const char *name,
                                                const tilth_program *program,
                                                const tilth_rule_options *options);

/* Makes it a fault for rules to reach the `call` that has this user. [idle] */
TILTH_API tilth_status tilth_call_remove(tilth_world *world, void *user);

/* ---- Zones --------------------------------------------------------------------------------
 * A zone is an entity that also has a map or none, an owner, and a set of that map's tiles. Zones
 * may overlap. They belong to the world, so no call here unpacks or generates any of a map.
 *
 * In a build with TILTH_ZONES off, there are none, and making one gives TILTH_ERROR_STATE. */

/* Makes an entity a zone, or changes one. A change of map empties it, as does the removal of its
 * map. map and owner may be 0. [write] */
TILTH_API tilth_status tilth_zone_set(tilth_world *world, tilth_entity zone, tilth_map_id map,
                                      tilth_entity owner);

/* Adds an area of its map, or with 0 takes it out. A zone can touch 2^18 squares of 8x8. [write] */
TILTH_API tilth_status tilth_zone_edit(tilth_world *world, tilth_entity zone,
                                       const tilth_rect *area, int32_t present);

typedef struct tilth_zone_info {
    int32_t is_zone; /* else all the rest is 0 */
    tilth_map_id map;
    tilth_entity owner; /* which may since have been removed */
    uint32_t tiles;
    tilth_rect bounds;
} tilth_zone_info;

/* Fills in the struct above; pass its sizeof. [any] */
TILTH_API tilth_status tilth_zone_get_info(tilth_world *world, tilth_entity entity,
                                           tilth_zone_info *info, size_t size);

/* Whether the zone has that tile. [any] */
TILTH_API tilth_status tilth_zone_covers(tilth_world *world, tilth_entity zone, int32_t x,
                                         int32_t y, int32_t *result);

/* Its tiles, row after row. The array is valid until any call next gives tiles. [any] */
TILTH_API tilth_status tilth_zone_tiles(tilth_world *world, tilth_entity zone,
                                        const tilth_point **tiles, uint32_t *count);

/* Those with a tile in an area; or with NULL all of the map, or for map 0 of the world. By id, and
 * valid until any call next gives entities. [any] */
TILTH_API tilth_status tilth_zone_find(tilth_world *world, tilth_map_id map, const tilth_rect *area,
                                       tilth_id component, const tilth_entity **zones,
                                       uint32_t *count);

/* ---- Paths --------------------------------------------------------------------------------
 * Entering a tile costs its value of a field or property, times the square root of 2 on a
 * diagonal. 0 is impassable, and no corner is cut. The first tile costs nothing, and may be
 * impassable. Of the cheapest paths, the one taken is that whose first differing step comes first,
 * clockwise from north.
 *
 * In a build with TILTH_TRAVEL off, searches and journeys give TILTH_ERROR_STATE. */

typedef struct tilth_path_options {
    uint32_t size;
    tilth_id cost;  /* a field or property; or 0, for 1 everywhere */
    uint32_t moves; /* 4, or 8 */
    uint32_t reach; /* uses only tiles within this many moves of the first on open ground; 0: all */
    double max_cost; /* 0: no limit */
} tilth_path_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_path_options_init(tilth_path_options *options, size_t size);

typedef struct tilth_path {
    const tilth_point *tiles; /* both ends included; valid until the next search or step */
    uint32_t count;           /* 0 if there is no path */
    double cost;
} tilth_path;

/* The cheapest path. A negative cost on the way is an error. A goal off the map has no path. [any]
 */
TILTH_API tilth_status tilth_path_find(tilth_world *world, tilth_map_id map,
                                       const tilth_point *from, const tilth_point *to,
                                       const tilth_path_options *options, tilth_path *path);

/* The path to the cheapest tile, the first included, for which tilth_tile_is holds of `is`, and
 * whose field or property `having` is above 0. Either may be 0, for any. Of equally cheap tiles it
 * takes the northernmost, then the westernmost. [any] */
TILTH_API tilth_status tilth_path_nearest(tilth_world *world, tilth_map_id map,
                                          const tilth_point *from, tilth_id is, tilth_id having,
                                          const tilth_path_options *options, tilth_path *path);

/* ---- Regions, distance and light ----------------------------------------------------------
 * These are *derived*: functions of the map, which are current whenever they are read, and are
 * mended near an edit. They cannot be written, and are not saved or hashed. A rule of either kind
 * sees them as they were when its pass began. Land that is not generated is off the map. What a
 * definition names must be defined before it, so none can depend on itself.
 *
 * A build with TILTH_REGIONS, TILTH_DISTANCE or TILTH_SIGHT off gives TILTH_ERROR_STATE. */

/* A kind of region: the tiles of a type or group, where 4 or 8 moves join them. [define] */
TILTH_API tilth_status tilth_define_region(tilth_world *world, const char *name, tilth_id of,
                                           uint32_t moves, tilth_id *id);

/* What can be asked of a region. */
enum {
    TILTH_REGION_FIRST = 0, /* its first tile, row after row */
    TILTH_REGION_ID = 1,    /* y * width + x of that */
    TILTH_REGION_X = 2,     /* of that, as is the next */
    TILTH_REGION_Y = 3,
    TILTH_REGION_SIZE = 4,
    TILTH_REGION_EDGE = 5,  /* whether one move can leave the map from it */
    TILTH_REGION_SHADE = 6, /* from 0 to 255, by a hash of its id */
    TILTH_REGION_SUM = 7,   /* of the field or property `name`; exact, and rounded once */
    TILTH_REGION_COUNT = 8  /* of its tiles that have the type or group `name` */
};

/* Asks that of the region at a tile. The value holds TILTH_NOTHING if there is none. [any] */
TILTH_API tilth_status tilth_region_get(tilth_world *world, tilth_map_id map, int32_t x, int32_t y,
                                        tilth_id region, int32_t what, tilth_id name,
                                        tilth_value *value);

/* Its tiles, row after row. The array is valid as that of tilth_map_find is. [any] */
TILTH_API tilth_status tilth_region_tiles(tilth_world *world, tilth_map_id map, int32_t x,
                                          int32_t y, tilth_id region, const tilth_point **tiles,
                                          uint32_t *count);

/* The first tile of each region of a kind, in the same way. [any] */
TILTH_API tilth_status tilth_region_list(tilth_world *world, tilth_map_id map, tilth_id region,
                                         const tilth_point **tiles, uint32_t *count);

/* A field that has one answer, from X on, at each tile of a region, and -1 elsewhere. It is how a
 * tile rule reads regions. An answer that the field cannot hold is a fault. [define] */
TILTH_API tilth_status tilth_define_region_field(tilth_world *world, const char *field,
                                                 tilth_id region, int32_t what, tilth_id name,
                                                 tilth_id *id);

typedef struct tilth_distance_options {
    uint32_t size;
    tilth_id to, having; /* as `is` and `having` of tilth_path_nearest */
    tilth_id cost;       /* as for a path, as is the next */
    uint32_t moves;
    float max; /* 1e9 */
} tilth_distance_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_distance_options_init(tilth_distance_options *options, size_t size);

/* A field with the cost of tilth_path_nearest from each tile, or `max` where there is no way that
 * cheap. It also defines the integer field "NAME (next step)", which has the first step of that
 * path, from 1 clockwise from north, or 0. A negative cost on the way is a fault. [define] */
TILTH_API tilth_status tilth_define_distance(tilth_world *world, const char *name,
                                             const tilth_distance_options *options, tilth_id *id);

/* Whether two tiles see each other, past tiles of the type or group `blocks`, which may be 0. Open
 * tiles do if the line between their centers is clear. One that blocks is seen if any part of it
 * is. The answer is the same both ways. [any] */
TILTH_API tilth_status tilth_map_sees(tilth_world *world, tilth_map_id map, const tilth_point *a,
                                      const tilth_point *b, tilth_id blocks, int32_t *result);

/* The tiles that one sees within a disc, itself included, row after row. The array is valid as that
 * of tilth_map_find is. [any] */
TILTH_API tilth_status tilth_map_visible(tilth_world *world, tilth_map_id map,
                                         const tilth_point *from, float radius, tilth_id blocks,
                                         const tilth_point **tiles, uint32_t *count);

/* A field in which each tile adds its field or property `from` to those that it sees, times
 * 1 - distance / radius. [define] */
TILTH_API tilth_status tilth_define_light(tilth_world *world, const char *name, tilth_id from,
                                          float radius, tilth_id blocks, tilth_id *id);

/* ---- Journeys -----------------------------------------------------------------------------
 * An entity can be on one journey, which moves it from tile to tile after the rules of each tick.
 * The journey ends just before TILTH_EVENT_ARRIVED or TILTH_EVENT_BLOCKED, and without an event if
 * the entity is moved or removed, or its map removed. On a paused map it waits, as it does while
 * its vehicle has no definition. */

typedef struct tilth_vehicle_options {
    uint32_t size;
    float speed; /* tiles a tick, above 0 and up to 64; a diagonal is the square root of 2 long */
    /* A type or group. Entering such a tile raises TILTH_EVENT_ENTER, and ends that tick's move. */
    tilth_id enter;
} tilth_vehicle_options;

/* Fills in the defaults. [any] */
TILTH_API void tilth_vehicle_options_init(tilth_vehicle_options *options, size_t size);

/* A way of traveling, which plans its routes with `path`. [define] */
TILTH_API tilth_status tilth_define_vehicle(tilth_world *world, const char *name,
                                            const tilth_vehicle_options *options,
                                            const tilth_path_options *path, tilth_id *id);

/* The vehicle adds an amount to a field of each tile that it enters. [define] */
TILTH_API tilth_status tilth_define_deposit(tilth_world *world, tilth_id vehicle, tilth_id field,
                                            double amount);

/* Replaces any journey of an entity that has a place. It waits its turn for a route, and keeps that
 * until its next tile is impassable; then it waits for another. With none, it is blocked. [write]
 */
TILTH_API tilth_status tilth_journey_start(tilth_world *world, tilth_entity entity,
                                           tilth_id vehicle, const tilth_point *to);

/* The same on a given route, which begins at the entity's tile and goes by the vehicle's moves. It
 * is blocked when its next tile is impassable. [write] */
TILTH_API tilth_status tilth_journey_follow(tilth_world *world, tilth_entity entity,
                                            tilth_id vehicle, const tilth_point *route,
                                            uint32_t count);

/* Holds it where it is, or with 0 lets it go on. [write] */
TILTH_API tilth_status tilth_journey_hold(tilth_world *world, tilth_entity entity, int32_t held);

/* Ends it with no event. Does nothing if there is none. [write] */
TILTH_API tilth_status tilth_journey_stop(tilth_world *world, tilth_entity entity);

typedef struct tilth_journey_info {
    tilth_id vehicle; /* 0 if the entity is on no journey */
    int32_t waiting;  /* for a route */
    int32_t held;
    tilth_point from, to;
    float progress;           /* the share of the step to its next tile that it has made */
    float pace;               /* the share that a tick adds; 0 while it stands */
    const tilth_point *ahead; /* tiles yet to enter; valid until a call next gives tiles */
    uint32_t ahead_count;
} tilth_journey_info;

/* Fills in the struct above; pass its sizeof. [any] */
TILTH_API tilth_status tilth_journey_get_info(tilth_world *world, tilth_entity entity,
                                              tilth_journey_info *info, size_t size);

/* The entities on a journey on a map, by id, or on any for map 0. Each of `within` (where they
 * are), `from` and `to` that is not NULL must match. The array is valid until any call next gives
 * entities. [any] */
TILTH_API tilth_status tilth_journey_find(tilth_world *world, tilth_map_id map,
                                          const tilth_rect *within, const tilth_point *from,
                                          const tilth_point *to, const tilth_entity **entities,
                                          uint32_t *count);

/* ---- Ticks, events and hooks -------------------------------------------------------------- */

typedef struct tilth_event {
    tilth_id name;
    tilth_map_id map; /* 0 when the event has no tile */
    int32_t x, y;
    tilth_id layer, from, to; /* of TILTH_EVENT_CHANGED */
    uint32_t depth;           /* set by the core: how many events led to this one */
    uint64_t data;            /* the raiser's own */
    tilth_entity entity;      /* or 0 */
    const void *bytes;        /* what a timer carries, during its delivery only; else NULL */
    uint64_t size;
    tilth_id vehicle; /* of an event of a journey */
} tilth_event;

/* A callback returns TILTH_OK, or the result of tilth_world_fail. It must not unwind. */
typedef tilth_status (*tilth_event_fn)(tilth_world *world, const tilth_event *event, void *user);
typedef tilth_status (*tilth_hook_fn)(tilth_world *world, void *user);

/* Each part that is not 0 must match. With `on` or `tag`, an event that has an entity and no place
 * is delivered as one of that entity's tile. */
typedef struct tilth_filter {
    uint32_t size;
    tilth_id on;              /* a type or group that the event's tile has on delivery */
    tilth_id tag;             /* a tag of the event's map */
    tilth_id layer, from, to; /* of TILTH_EVENT_CHANGED; from and to are types or groups */
    /* The event's entity must have it. An event with none is delivered once for each entity that
     * has it, in order of id, as an event of that entity and its tile. */
    tilth_id component;
    tilth_id vehicle; /* of an event of a journey */
    /* The last two are no filters. This is the listener's name in a profile; 0 is the event's. */
    tilth_id label;
    /* 1 makes the callback repeatable: see tilth_world_observe. Such listeners must be defined
     * after the others. */
    int32_t repeatable;
    /* Of TILTH_EVENT_TICK: only when tick % every is `phase`. 0 is the same as 1. With `spread` and
     * a component, each entity has a phase of its own. */
    uint32_t every, phase;
    int32_t spread;
} tilth_filter;

/* Fills in the defaults. [any] */
TILTH_API void tilth_filter_init(tilth_filter *filter, size_t size);

/* Listeners receive an event in the order defined. A change of type raises TILTH_EVENT_CHANGED only
 * if a listener wants it; one with a NULL callback asks for just that. [define] */
TILTH_API tilth_status tilth_define_listener(tilth_world *world, tilth_id event,
                                             const tilth_filter *filter, tilth_event_fn callback,
                                             void *user);

/* Stops calling the listeners that have this callback and user. [idle] */
TILTH_API tilth_status tilth_listener_remove(tilth_world *world, tilth_event_fn callback,
                                             void *user);

/* Raises an event. In a callback it waits its turn; otherwise it is delivered at once, as are the
 * changes of type that any other call makes. [write] */
TILTH_API tilth_status tilth_world_emit(tilth_world *world, const tilth_event *event);

/* Raises an event in a later tick, with a copy of its bytes. A timer is saved. It is dropped if its
 * entity or map is gone by then, and waits while its event has no definition. timer may be NULL.
 * [write] */
TILTH_API tilth_status tilth_timer_add(tilth_world *world, uint64_t tick, const tilth_event *event,
                                       uint64_t *timer);

/* Takes a timer back. Gives TILTH_ERROR_UNKNOWN if it has fired or been removed. [write] */
TILTH_API tilth_status tilth_timer_remove(tilth_world *world, uint64_t timer);

/* Moves *timer on to the next higher id that is waiting, or to 0 after the last, and gives its tick
 * and event. Start from 0. The event is valid until timers next change. [any] */
TILTH_API tilth_status tilth_timer_next(tilth_world *world, uint64_t *timer, uint64_t *tick,
                                        const tilth_event **event);

/* Replaces what a timer carries. [write] */
TILTH_API tilth_status tilth_timer_set_bytes(tilth_world *world, uint64_t timer, const void *bytes,
                                             size_t size);

/* Runs callback, then delivers the events that it raised. [write] */
TILTH_API tilth_status tilth_world_call(tilth_world *world, tilth_hook_fn callback, void *user);

/* The events of the last step, in the order raised, until the world is next changed. [any] */
TILTH_API tilth_status tilth_world_events(tilth_world *world, const tilth_event **events,
                                          uint32_t *count);

enum {
    TILTH_HOOK_BEFORE_TICK = 0, /* before the tick's number is counted */
    TILTH_HOOK_TICK = 1,        /* last in the tick */
    TILTH_HOOK_WRITE = 2,       /* before the state is hashed, saved or copied: set blobs here */
    TILTH_HOOK_READ = 3 /* on a state just loaded or copied; a failure brings the old back */
};

/* Hooks run in the order added, and outlast loads and stages. [idle] */
TILTH_API tilth_status tilth_hook_add(tilth_world *world, int32_t moment, tilth_hook_fn callback,
                                      void *user);

/* Removes the hook that was added with these arguments. [idle] */
TILTH_API tilth_status tilth_hook_remove(tilth_world *world, int32_t moment, tilth_hook_fn callback,
                                         void *user);

/* Runs one tick: the early rules, diffusion, the other rules, journeys, their events, timers,
 * TILTH_EVENT_TICK, hooks.
 * When a rule or callback fails, here or in any other call, the world stops: it can be read, but
 * refuses to change or save until it returns to a savepoint, or is loaded or resumed. A world with
 * mods goes back to where the call began instead. [idle] */
TILTH_API tilth_status tilth_world_step(tilth_world *world);

/* Lets a stopped world go on as it stands, without the rest of the failed tick. [idle] */
TILTH_API tilth_status tilth_world_resume(tilth_world *world);

/* ---- State -------------------------------------------------------------------------------- */

/* Keeps a copy of some bytes as part of the state: saved, hashed, never interpreted. A size of 0
 * removes them. [any] */
TILTH_API tilth_status tilth_blob_set(tilth_world *world, tilth_id name, const void *bytes,
                                      size_t size);

/* The same for bytes that are saved but not hashed. [any] */
TILTH_API tilth_status tilth_blob_set_unhashed(tilth_world *world, tilth_id name, const void *bytes,
                                               size_t size);

/* The bytes are valid until the blob is set or the state replaced. None gives size 0. [any] */
TILTH_API tilth_status tilth_blob_get(tilth_world *world, tilth_id name, const void **bytes,
                                      size_t *size);

/* Text that is saved but not hashed, and can be read without loading the save. [any] */
TILTH_API tilth_status tilth_world_set_note(tilth_world *world, const char *note);

/* A digest of the whole state. Tiles that are as they were at the last one cost nothing. [idle] */
TILTH_API tilth_status tilth_world_hash(tilth_world *world, uint64_t *hash);

/* The version of the save format that this library writes, which also defines the hash. */
enum { TILTH_FORMAT = 2 };

/* The digest as an earlier format defined it, to compare with one that was stored then. [idle] */
TILTH_API tilth_status tilth_world_hash_as(tilth_world *world, uint32_t format, uint64_t *hash);

/* The bytes belong to the world, until the next tilth_world_save. [idle] */
TILTH_API tilth_status tilth_world_save(tilth_world *world, const void **bytes, size_t *size);

/* It must not call Tilth but for tilth_world_fail and tilth_world_allocate. */
typedef tilth_status (*tilth_write_fn)(tilth_world *world, const void *bytes, size_t size,
                                       void *user);

/* Saves to a callback. What tilth_world_save last gave stays valid. [idle] */
TILTH_API tilth_status tilth_world_save_to(tilth_world *world, tilth_write_fn write, void *user);

/* Writes beside path, syncs and renames, so that the old file is whole until the new is. A link is
 * followed, and a file that is read-only or not regular is refused. [any] */
TILTH_API tilth_status tilth_file_write(tilth_world *world, const char *path, const void *bytes,
                                        size_t size);

/* Tells before long work whether a file could be written there, and changes none. [any] */
TILTH_API tilth_status tilth_file_check(tilth_world *world, const char *path);

/* Saves by way of tilth_file_write. [idle] */
TILTH_API tilth_status tilth_world_save_file(tilth_world *world, const char *path);

/* Replaces the state, matching by name. What has no definition lies dormant: it can be read
 * by its name but not written, and is saved again.
 * [idle] */
TILTH_API tilth_status tilth_world_load(tilth_world *world, const void *bytes, size_t size);

/* Checks a save and gives its note, valid until the next call of this. [any] */
TILTH_API tilth_status tilth_save_get_note(tilth_world *world, const void *bytes, size_t size,
                                           const char **note);

/* ---- Savepoints ---------------------------------------------------------------------------
 * A savepoint marks the state, and the state of a world's mods, so that it can be returned to. A
 * field of a chunk, or a page of 64 records, is copied when it is first written afterward. So
 * making one costs nothing that grows with the world, and returning costs what was written.
 * Loading, and committing a stage, end them all. */

/* Counts up from 1 and is never reused. 0 is no savepoint. */
typedef uint64_t tilth_savepoint;

/* One that is made in a callback is released when that callback returns. [write] */
TILTH_API tilth_status tilth_savepoint_create(tilth_world *world, tilth_savepoint *savepoint);

/* Undoes all since, takes back the events raised, and lets a stopped world go on. The savepoint
 * stays, and later ones end. The core needs no memory for this. A callback can return only to one
 * that it made itself. [write] */
TILTH_API tilth_status tilth_savepoint_restore(tilth_world *world, tilth_savepoint savepoint);

/* Ends that one alone, and changes no state. [write] */
TILTH_API tilth_status tilth_savepoint_release(tilth_world *world, tilth_savepoint savepoint);

/* ---- Observing and replaying --------------------------------------------------------------
 * What history and recordings are built on. Code is *repeatable* if it does the same whenever it is
 * run on the same state, as mods do. All other code is the host's. An observer is given the host's
 * calls as bytes, with all that its hooks and listeners wrote meanwhile, so that they can be made
 * again without the host. */

enum {
    TILTH_DID_WRITE = 0, /* any [write] call */
    TILTH_DID_STEP = 1,
    TILTH_DID_RUN = 2,
    TILTH_DID_CREATE = 3, /* a savepoint, as for the next two; these may come within a callback */
    TILTH_DID_RESTORE = 4,
    TILTH_DID_RELEASE = 5
};

/* May gain members at its end. */
typedef struct tilth_activity {
    int32_t kind;
    tilth_status status; /* that the call will give */
    tilth_savepoint savepoint;
    const void *bytes; /* valid until the observer changes the world */
    uint64_t size;     /* 0 for a step or run in which the host wrote nothing */
    int32_t lost;      /* 1 if there was no memory for the bytes */
} tilth_activity;

/* Called as the host's call ends, unless that failed and did nothing. It can fail only the creation
 * of a savepoint. */
typedef tilth_status (*tilth_observer_fn)(tilth_world *world, const tilth_activity *activity,
                                          void *user);

/* A world has at most one observer, and its mods are one. NULL, with the same `user`, takes it
 * away. [idle] */
TILTH_API tilth_status tilth_world_observe(tilth_world *world, tilth_observer_fn observer,
                                           void *user);

/* Runs repeatable code, whose own calls are not observed. It is outside callbacks. [idle] */
TILTH_API tilth_status tilth_world_run(tilth_world *world, tilth_hook_fn repeatable, void *user);

/* Makes an observed call again, in any world with the same definitions. `repeatable` is for a run,
 * and else NULL. The bytes stand in for the host's hooks and listeners; with `call_host`, those are
 * still called wherever they wrote nothing. [idle] */
TILTH_API tilth_status tilth_world_replay(tilth_world *world, const void *bytes, size_t size,
                                          tilth_hook_fn repeatable, void *user, int32_t call_host);

/* ---- Profiles ----------------------------------------------------------------------------- */

/* Gives seconds since any fixed moment. It is called on the thread that called Tilth, and may
 * read generated tiles: with a field's value for a clock, a profile says who changed that. */
typedef double (*tilth_clock_fn)(void *user);

enum {
    TILTH_TIMED_RULE = 0,
    TILTH_TIMED_DIFFUSION = 1, /* by the name of its field */
    TILTH_TIMED_LISTENER = 2,  /* by its filter's label */
    TILTH_TIMED_PLANNING = 3,  /* of all journeys, as is the next; these have no name */
    TILTH_TIMED_MOVING = 4,
    TILTH_TIMED_MENDING = 5 /* of a derived field or a kind of region */
};

typedef struct tilth_timing {
    int32_t kind;
    tilth_id name;
    uint64_t calls;
    uint64_t chunks;         /* that a rule or diffusion ran on */
    double seconds;          /* less those of any other timed work that it set off */
    uint64_t chunks_off_gpu; /* of `chunks`, those that ran on the CPU though a GPU was asked for */
} tilth_timing;

/* Forgets all timings, and with a clock begins to take new ones. They outlast stages. [idle] */
TILTH_API tilth_status tilth_world_profile(tilth_world *world, tilth_clock_fn clock, void *user);

/* One timing, counting from 0; TILTH_ERROR_UNKNOWN after the last. Pass sizeof the struct. [any] */
TILTH_API tilth_status tilth_world_get_timing(tilth_world *world, uint32_t index,
                                              tilth_timing *timing, size_t size);

/* ---- Stages -------------------------------------------------------------------------------
 * A stage is a world in waiting, for changing definitions without losing the state. It shares
 * its world's names, hooks and error, and starts unsealed and empty, with the definitions that
 * were made on the world itself. Those made on an earlier stage are not carried over. */

/* Makes an empty stage, which is defined and read like any world. [idle] */
TILTH_API tilth_status tilth_stage_create(tilth_world *world, uint64_t seed, tilth_world **stage);

/* Defines on the stage all that its world has from an earlier one, but for listeners. A rule among
 * them can be defined again, and keeps its place in the order. [idle] */
TILTH_API tilth_status tilth_stage_copy_definitions(tilth_world *stage);

/* Gives the stage a copy of its world's state, as tilth_world_load would. [idle] */
TILTH_API tilth_status tilth_stage_copy_state(tilth_world *stage);

/* The world takes the stage's definitions and state, and the stage is freed. Given a stage, and
 * outside callbacks, this cannot fail. [idle] */
TILTH_API tilth_status tilth_stage_commit(tilth_world *stage);

#ifdef __cplusplus
}
#endif

#endif
