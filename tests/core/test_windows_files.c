/* Files on Windows: UTF-8 paths in a host with no manifest, and files that others hold open. */
#include "check_records.h"

#ifdef _WIN32

#include <stdio.h>
#include <string.h>
#include <tilth/mods.h>
#include <windows.h>

static wchar_t wide_folder[1024];
static char folder[1024];

/* Its name is in no one code page. */
static void enter_new_folder(void) {
    (void)snprintf(folder, sizeof folder, "%s/\xC3\xA9\xD0\xB6\xE7\x95\x91", make_folder());
    MultiByteToWideChar(CP_UTF8, 0, folder, -1, wide_folder, 1024);
    REQUIRE(CreateDirectoryW(wide_folder, NULL), "cannot make %s", folder);
}

static const char *path_of(const char *name) {
    static char path[1100];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static HANDLE hold(const wchar_t *name, DWORD access, DWORD sharing) {
    wchar_t path[1100];
    wcscat(wcscpy(path, wide_folder), name);
    return CreateFileW(path, access, sharing, NULL, OPEN_EXISTING, 0, NULL);
}

static bool has_changed(tilth_world *world, tilth_mods *mods) {
    int32_t changed = 0;
    for (int poll = 0; poll < 3 && !changed; poll++)
        OK(tilth_mods_changed(mods, &changed));
    return changed;
}

static void write_text(tilth_world *world, const char *name, const char *text) {
    OK(tilth_file_write(world, path_of(name), text, strlen(text)));
}

START_TEST(a_file_is_replaced_whole_or_left_as_it_was) {
    tilth_world *world;
    char text[8] = "";
    DWORD size;
    enter_new_folder();
    OK(tilth_world_create(NULL, &world));
    write_text(world, "a", "first");
    write_text(world, "a", "second");
    HANDLE reader = hold(L"/a", GENERIC_READ, FILE_SHARE_READ);
    ck_assert_int_eq(tilth_file_write(world, path_of("a"), "third", 5), TILTH_ERROR_FILE);
    ck_assert(ReadFile(reader, text, sizeof text - 1, &size, NULL));
    ck_assert_str_eq(text, "second");
    ck_assert(hold(L"/a.0.part", 0, 0) == INVALID_HANDLE_VALUE);
    CloseHandle(reader);
    write_text(world, "a", "third");
    tilth_world_destroy(world);
}
END_TEST

START_TEST(a_mod_reloads_while_an_editor_holds_its_file) {
    static const char edit[] = "tilth.tile('sand')";
    tilth_world *world;
    tilth_mods *mods;
    const char *json;
    DWORD size;
    enter_new_folder();
    OK(tilth_world_create(NULL, &world));
    write_text(world, "mod.lua", "return { name = 'm', version = '1', api = 1 }");
    write_text(world, "init.lua", "tilth.tile('rock')");
    OK(tilth_mods_create(world, NULL, &mods));
    OK(tilth_mods_add(mods, folder));
    OK(tilth_mods_start(mods, NULL, 1));

    HANDLE editor = hold(L"/init.lua", GENERIC_WRITE, 0);
    ck_assert(editor != INVALID_HANDLE_VALUE);
    ck_assert_msg(!has_changed(world, mods), "a locked file was taken for a missing one");
    CloseHandle(editor);

    editor = hold(L"/init.lua", GENERIC_WRITE | DELETE, FILE_SHARE_READ);
    ck_assert(WriteFile(editor, edit, sizeof edit - 1, &size, NULL));
    ck_assert(has_changed(world, mods));
    OK(tilth_mods_reload(mods));
    OK(tilth_mods_view(mods, "tilth:declarations", NULL, &json));
    ck_assert_ptr_nonnull(strstr(json, "m:sand"));
    CloseHandle(editor);

    OK(tilth_world_save_file(world, path_of("game.tilth")));
    OK(tilth_mods_load_file(mods, path_of("game.tilth")));
    tilth_mods_destroy(mods);
    tilth_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_file_is_replaced_whole_or_left_as_it_was);
    tcase_add_test(tests, a_mod_reloads_while_an_editor_holds_its_file);
}

#endif
