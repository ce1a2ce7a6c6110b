/* Decompresses zlib, gzip, zstd and PNG data. The caller states each stream's exact size, which
 * guards against decompression bombs. A failure returns nil and a message. */
#include "draw/png_decoder.h"
#include "script/script.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

static int push_result(lua_State *L, luaL_Buffer *buffer, size_t made, const char *problem) {
    luaL_pushresultsize(buffer, problem ? 0 : made);
    if (!problem && made == (size_t)lua_tointeger(L, 2))
        return 1;
    lua_pushnil(L);
    lua_pushstring(L, problem ? problem : "it holds another number of tiles than its size says");
    return 2;
}

/* zlib or gzip, whichever the header says. */
static int inflate_bytes(lua_State *L) {
    enum { ANY_HEADER = 32 + MAX_WBITS };
    size_t size, wanted = (size_t)luaL_checkinteger(L, 2);
    luaL_Buffer buffer;
    z_stream stream = {.next_in = (const Bytef *)luaL_checklstring(L, 1, &size)};
    stream.avail_in = (uInt)size;
    stream.next_out = (Bytef *)luaL_buffinitsize(L, &buffer, wanted + 1);
    stream.avail_out = (uInt)wanted + 1;
    int status =
        inflateInit2(&stream, ANY_HEADER) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    const char *problem = status == Z_STREAM_END || stream.avail_out == 0 ? NULL
                          : stream.msg                                    ? stream.msg
                                                                          : "it is cut short";
    inflateEnd(&stream);
    return push_result(L, &buffer, stream.total_out, problem);
}

static int unpack_zstd(lua_State *L) {
    size_t size, wanted = (size_t)luaL_checkinteger(L, 2);
    const char *bytes = luaL_checklstring(L, 1, &size);
    luaL_Buffer buffer;
    size_t made = ZSTD_decompress(luaL_buffinitsize(L, &buffer, wanted), wanted, bytes, size);
    return push_result(L, &buffer, made, ZSTD_isError(made) ? ZSTD_getErrorName(made) : NULL);
}

/* tb_read_png(bytes, deep) returns the pixels. */
static int unpack_png(lua_State *L) {
    size_t size;
    tb_png png;
    const char *bytes = luaL_checklstring(L, 1, &size);
    bool deep = lua_toboolean(L, 2), read = tb_read_png(bytes, size, deep, &png);
    if (read)
        lua_pushlstring(L, (const char *)png.pixels,
                        (size_t)png.width * png.height * (deep ? 8 : 4));
    else
        lua_pushnil(L);
    free(png.pixels);
    lua_pushstring(L, read ? NULL : png.problem);
    return 2;
}

static int checksum(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes, size));
    return 1;
}

void script_open_decompress(lua_State *L) {
    static const luaL_Reg functions[] = {{"inflate", inflate_bytes},
                                         {"unpack_zstd", unpack_zstd},
                                         {"read_png", unpack_png},
                                         {"checksum", checksum},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
