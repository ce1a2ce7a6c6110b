/* What a register holds, and the texts and tables that registers refer to. */
#ifndef TILTH_ADDONS_ENTITY_RULES_VALUES_H
#define TILTH_ADDONS_ENTITY_RULES_VALUES_H

#include "base/error.h"
#include "base/memory.h"

typedef enum tl_tag {
    TL_TAG_NIL,
    TL_TAG_BOOLEAN,
    TL_TAG_INTEGER,
    TL_TAG_NUMBER,
    TL_TAG_TEXT,  /* 0 for an empty one; a name's id; or TL_HELD_TEXT + a position in the heap's */
    TL_TAG_TABLE, /* a position in the heap's */
    TL_TAG_MAP,
    TL_TAG_ENTITY,
    TL_TAG_COMPONENT, /* an entity's id; the instruction says which component */
    TL_TAG_TILE,      /* as TILTH_TILE has it */
    TL_TAG_OUTSIDE    /* that of the tile that it was reached from; see tiles.h for the tag's upper
                         bits */
} tl_tag;

#define TL_HELD_TEXT (INT64_C(1) << 32)

/* Two that are not numbers are equal if their bits are. */
typedef struct tl_datum {
    union {
        int64_t integer;
        double number;
    };
    uint32_t tag;
} tl_datum;

static inline tl_datum tl_datum_of(uint32_t tag, int64_t integer) {
    return (tl_datum){{integer}, tag};
}

/* A register is read one member at a time, as it is written. A load that spans both, or the
 * padding, would have to wait until the stores had reached the cache. */
static inline tl_datum tl_datum_in(const tl_datum *place) {
    return tl_datum_of(place->tag, place->integer);
}

static inline tl_datum tl_number_datum(double number) {
    return (tl_datum){.number = number, .tag = TL_TAG_NUMBER};
}

/* nil for 0. */
static inline tl_datum tl_optional(uint32_t tag, int64_t integer) {
    return tl_datum_of(integer ? tag : TL_TAG_NIL, integer);
}

static inline bool tl_is_true(tl_datum value) {
    return value.tag > TL_TAG_BOOLEAN || value.integer != 0;
}

static inline bool tl_is_numeric(tl_datum value) {
    return value.tag - TL_TAG_INTEGER <= 1;
}

static inline double tl_as_double(tl_datum value) {
    return value.tag == TL_TAG_INTEGER ? (double)value.integer : value.number;
}

/* Whether it is a float, or an integer that a double holds exactly. */
static inline bool tl_is_exact_as_double(tl_datum value) {
    return (value.tag == TL_TAG_NUMBER) |
           ((value.tag == TL_TAG_INTEGER) &
            ((uint64_t)value.integer + (UINT64_C(1) << 53) < UINT64_C(1) << 54));
}

/* Whether it is a number with no fraction that an integer can hold. */
static inline bool tl_as_whole(tl_datum value, int64_t *whole) {
    *whole = value.integer;
    if (value.tag != TL_TAG_NUMBER)
        return value.tag == TL_TAG_INTEGER;
    *whole = value.number >= -0x1p63 && value.number < 0x1p63 ? (int64_t)value.number : 0;
    return (double)*whole == value.number;
}

/* As TILTH_DO_HOLDS. */
static inline int32_t tl_holds_of(tl_datum value) {
    static const int8_t holds[] = {TILTH_NOTHING,  TILTH_BOOLEAN,  TILTH_INTEGER, TILTH_NUMBER,
                                   TILTH_TEXT,     TILTH_TILE + 1, TILTH_MAP,     TILTH_ENTITY,
                                   TILTH_TILE + 2, TILTH_TILE,     TILTH_TILE};
    return holds[value.tag & 0xFF];
}

/* For messages, as "a nil value". */
const char *tl_sort_of(tl_datum value);

/* A fault that reads "attempt to index a nil value". */
tilth_status tl_refuse(tl_context *context, const char *attempt, tl_datum value);

typedef struct tl_pair {
    tl_datum key, value;
} tl_pair;

typedef struct tl_heap_table {
    TL_ARRAY(tl_datum) list; /* the items from 1 up to the first nil */
    TL_ARRAY(tl_pair) pairs; /* the rest, as a hash table of `capacity` slots */
    bool may_have_holes;
} tl_heap_table;

/* Starts zeroed but for the context. Emptied tables keep their memory for the next entity. */
typedef struct tl_heap {
    tl_context *context;
    TL_ARRAY(tl_heap_table) tables;
    uint32_t fixed_tables; /* the first ones, which cannot be changed */
    TL_ARRAY(char *) texts;
    uint64_t items; /* that have been added since it was cleared */
} tl_heap;

void tl_heap_free(tl_heap *heap);

/* Forgets all that was made since the fixed tables. */
void tl_heap_clear(tl_heap *heap);

/* `text` may be NULL. */
tilth_status tl_hold_text(tl_heap *heap, const char *text, tl_datum *result);
const char *tl_text_of(const tl_heap *heap, tl_datum text);

tilth_status tl_add_table(tl_heap *heap, tl_datum *result);

/* NULL if the value is no table. Valid until the next is added. */
static inline tl_heap_table *tl_table_in(const tl_heap *heap, tl_datum value) {
    return value.tag == TL_TAG_TABLE && (uint64_t)value.integer < heap->tables.count
               ? &heap->tables.items[value.integer]
               : NULL;
}

tl_datum tl_item_of(const tl_heap_table *table, tl_datum key);

/* Whether a nil lies before an item with a whole number for a key. Lua's # is then anyone's guess.
 */
bool tl_has_hole(const tl_heap_table *table);

tilth_status tl_set_item(tl_heap *heap, tl_datum table, tl_datum key, tl_datum value);

#endif
