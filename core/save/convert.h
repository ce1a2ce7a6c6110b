/* Fields that held numbers when they were saved and now hold integers, or the other way round.
 *
 * The saved values are read into a dormant field, which is said to be *set aside*, and converted
 * from there. It stays if converting lost anything. When the field changes back, each value that is
 * still what the conversion gave is replaced by the one set aside. */
#ifndef TILTH_SAVE_CONVERT_H
#define TILTH_SAVE_CONVERT_H

#include "base/bytes.h"
#include "save/state.h"

/* The name under which a field's numbers or integers are set aside; 0 after a failure. */
tilth_id tl_aside_name(tl_reader *reader, tilth_id name, bool integers);

/* As tl_renamed, but what is set aside follows its field. */
tilth_id tl_renamed_field(tl_reader *reader, const tl_schema *schema, int32_t what, tilth_id owner,
                          tilth_id saved);

/* Each fills a live field from the one set aside, and logs what it did. */
void tl_convert_plane(tl_reader *reader, tl_state *state, uint32_t plane, uint32_t aside);
void tl_convert_part(tl_reader *reader, tl_component_kind *kind, tl_rows *rows, uint32_t part,
                     uint32_t aside);

/* Says that a component's field has a form which its saved values cannot take. */
void tl_report_new_form(tl_shell *shell, const tl_component_kind *kind, const tl_part *part);

#endif
