/* The Lua functions that the bindings' C may call. Each Lua module hands over its own with
 * native.set_callbacks as it loads; tilth.Callbacks in types/native.lua gives their signatures. */
#ifndef TILTH_VM_CALLBACKS_H
#define TILTH_VM_CALLBACKS_H

#include "vm/runtime.h"

// clang-format off
#define TB_EACH_CALLBACK(X) \
    /* Names and error messages */ \
    X(TB_CALL_RESOLVE_NAME, "resolve_name") \
    X(TB_CALL_SUGGEST_KEY, "suggest_key") \
    X(TB_CALL_RESOLVE_FIELD, "resolve_field") \
    X(TB_CALL_REJECT_COMPONENT, "reject_component") \
    X(TB_CALL_EXPLAIN_CAPTURE, "explain_capture") \
    X(TB_CALL_EXPLAIN_UNSTORABLE, "explain_unstorable") \
    /* Classes of stored objects */ \
    X(TB_CALL_CLASS_NAME, "class_name") \
    X(TB_CALL_FIND_CLASS, "find_class") \
    X(TB_CALL_IS_NAMED, "is_named") \
    /* Parts of tiles, maps, entities and events that are written in Lua */ \
    X(TB_CALL_NEWER_METHOD, "newer_method") \
    X(TB_CALL_PROPERTY_DEFAULT, "property_default") \
    X(TB_CALL_EACH_FIELD, "each_field") \
    X(TB_CALL_ADD_ZONE, "add_zone") \
    X(TB_CALL_RESHAPE_ZONE, "reshape_zone") \
    X(TB_CALL_STAMP_BLUEPRINT, "stamp_blueprint") \
    X(TB_CALL_ENCODE_PAYLOAD, "encode_payload") \
    X(TB_CALL_DECODE_PAYLOAD, "decode_payload") \
    X(TB_CALL_COPY_RESULT, "copy_result") \
    /* Drawing */ \
    X(TB_CALL_PALETTE, "palette") \
    X(TB_CALL_OVERLAY_RAMP, "overlay_ramp") \
    /* The steps of a session */ \
    X(TB_CALL_READ_MANIFEST, "read_manifest") \
    X(TB_CALL_LOAD_MODS, "load_mods") \
    X(TB_CALL_FLUSH_LOG, "flush_log") \
    X(TB_CALL_START_GAME, "start_game") \
    X(TB_CALL_RESUME_GAME, "resume_game") \
    X(TB_CALL_HOT_SWAP, "hot_swap") \
    X(TB_CALL_LIST_DIGESTS, "list_digests") \
    X(TB_CALL_WRITE_BLOBS, "write_blobs") \
    X(TB_CALL_READ_BLOBS, "read_blobs") \
    X(TB_CALL_RUN_ACTION, "run_action") \
    X(TB_CALL_CHECK_ACTION, "check_action") \
    X(TB_CALL_QUERY_VIEW, "query_view")
// clang-format on

#define TB_CALLBACK_ID(id, key) id,
typedef enum tb_callback { TB_EACH_CALLBACK(TB_CALLBACK_ID) TB_CALLBACK_COUNT } tb_callback;

/* Calls it with the arguments on top of the stack, as lua_call does. */
void tb_call(lua_State *L, tb_callback callback, int arguments, int results);

/* The same with one result, and without charging the running mod's budget. */
void tb_call_uncharged(lua_State *L, tb_callback callback, int arguments);

/* Raises if any is missing. Called once, after the bindings' Lua has loaded. */
void tb_check_callbacks(lua_State *L);

void tb_open_callbacks(lua_State *L);

#endif
