/* Looks up renames. */
#include "schema/renames.h"

tilth_id tl_renamed(const tl_schema *schema, int32_t what, tilth_id owner, tilth_id saved) {
    for (const tl_definition *rename = tl_schema_find_any(schema, TL_RENAME, saved); rename;
         rename = tl_schema_next(schema, rename))
        if (rename->rename.what == what && rename->rename.owner == owner)
            return rename->rename.to;
    return saved;
}

void tl_expire_renames(tl_schema *schema) {
    for (uint32_t i = 0; i < schema->definitions.count; i++) {
        tl_definition *definition = &schema->definitions.items[i];
        if (definition->kind == TL_RENAME && definition->lifetime == TL_STAGED)
            definition->lifetime = TL_DORMANT;
    }
}
