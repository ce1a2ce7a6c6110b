#include "save/streams.h"

#include "base/names.h"

tl_stream *tl_stream_edit(tl_context *context, tl_table *streams, uint64_t seed, tilth_id name) {
    tl_page *page = tl_page_with(streams, name);
    if (page)
        return tl_page_preserve(context, streams, page) ? tl_row_of(streams, page, name) : NULL;
    tl_stream *stream = tl_table_insert(context, streams, name);
    if (!stream)
        return NULL;
    stream->key = tl_stream_mix(seed);
    for (const char *letter = tl_name_text(context, name); *letter; letter++)
        stream->key = tl_stream_mix(stream->key + (unsigned char)*letter);
    return stream;
}
