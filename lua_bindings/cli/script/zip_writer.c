/* Makes a zip in memory, whose bytes depend only on the names and contents of its files. */
#include "script/script.h"

#include <stdbool.h>
#include <stdio.h>
#include <zip.h>

/* The list holds the strings for as long as libzip needs them. */
static bool add_files(lua_State *L, zip_t *zip) {
    enum { FIRST_DAY = 1 << 5 | 1 }; /* 1980-01-01, as MS-DOS writes a date */
    for (lua_Integer at = 1; at < (lua_Integer)lua_rawlen(L, 1); at += 2) {
        size_t size;
        lua_rawgeti(L, 1, at);
        lua_rawgeti(L, 1, at + 1);
        const char *name = lua_tostring(L, -2), *bytes = lua_tolstring(L, -1, &size);
        lua_pop(L, 2);
        zip_source_t *source = zip_source_buffer(zip, bytes, size, 0);
        zip_int64_t index = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_UTF_8) : -1;
        if (index < 0)
            zip_source_free(source);
        if (index < 0 || zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_DAY, 0) != 0 ||
            zip_file_set_external_attributes(zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                             0100644U << 16) != 0)
            return false;
    }
    return true;
}

/* zip({ name, bytes, name, bytes, ... }) returns the archive's bytes. */
static int make_zip(lua_State *L) {
    char problem[256] = "out of memory";
    luaL_checktype(L, 1, LUA_TTABLE);
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
    if (zip)
        zip_source_keep(memory);
    bool made = zip && add_files(L, zip) && zip_close(zip) == 0;
    if (zip && !made) {
        (void)snprintf(problem, sizeof problem, "%s", zip_strerror(zip));
        zip_discard(zip);
    }
    zip_stat_t info;
    made = made && zip_source_stat(memory, &info) == 0 && zip_source_open(memory) == 0;
    if (made) {
        luaL_Buffer out;
        char *bytes = luaL_buffinitsize(L, &out, info.size);
        made = zip_source_read(memory, bytes, info.size) == (zip_int64_t)info.size;
        luaL_pushresultsize(&out, info.size);
        zip_source_close(memory);
    }
    zip_source_free(memory);
    return made ? 1 : luaL_error(L, "cannot make the zip: %s", problem);
}

void script_open_zip_writer(lua_State *L) {
    lua_pushcfunction(L, make_zip);
    lua_setfield(L, -2, "zip");
}
