/* Converts fields that held numbers when they were saved and now hold integers, or the reverse.
 *
 * The saved values are read into a dormant field, which is said to be *set aside*, and converted
 * from there. That field is kept if converting lost anything. If the live field later changes back,
 * each value that is still what the conversion gave is replaced by the original. */
#ifndef TILTH_SAVE_CONVERT_H
#define TILTH_SAVE_CONVERT_H

#include "base/bytes.h"
#include "save/state.h"

/* The name under which a field's numbers or integers are set aside; 0 after a failure. */
tilth_id tl_aside_name(tl_reader *reader, tilth_id name, bool integers);

/* As tl_renamed, but a field that is set aside is renamed along with its live field. */
tilth_id tl_renamed_field(tl_reader *reader, const tl_schema *schema, int32_t what, tilth_id owner,
                          tilth_id saved);

typedef struct tl_saved_name {
    tilth_id saved, now;
} tl_saved_name;

/* Where renames give several fields one name, the first that was renamed keeps it, and the others
 * are set aside. Each of the `count` items is `size` bytes, and starts with a tl_saved_name. */
void tl_keep_names_apart(tl_reader *reader, uint64_t tick, void *items, size_t size,
                         uint32_t count);

/* Each fills a live field from the one set aside, and logs what it did. */
void tl_convert_plane(tl_reader *reader, tl_state *state, uint32_t plane, uint32_t aside);
void tl_convert_component_field(tl_reader *reader, tl_component_kind *kind, tl_table *rows,
                                uint32_t field, uint32_t aside);

/* Logs that a component's field now holds a sort of value that its saved ones cannot convert to. */
void tl_report_new_form(tl_context *context, const tl_component_kind *kind,
                        const tl_component_field *field);

/* The name under which a field's saved values lie while it is derived; and the reverse. */
tilth_id tl_stored_name(tl_reader *reader, tilth_id name);
tilth_id tl_unstored_name(tl_reader *reader, const tl_schema *schema, tilth_id saved);

#endif
