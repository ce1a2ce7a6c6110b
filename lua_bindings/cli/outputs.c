#include "outputs.h"

#include "system.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilth/tilth.h>

static char problem[2048];

static const char *cannot_write(const char *path, const char *cause) {
    (void)snprintf(problem, sizeof problem, "cannot write %.1500s: %s", path, cause);
    return problem;
}

/* With NULL bytes, only checks that the file could be written. The world exists just to hold the
 * error message. */
static const char *write_with_core(const char *path, const void *bytes, size_t size) {
    tilth_world *world;
    if (tilth_world_create(NULL, &world) != TILTH_OK)
        return cannot_write(path, "out of memory");
    tilth_status status =
        bytes ? tilth_file_write(world, path, bytes, size) : tilth_file_check(world, path);
    (void)snprintf(problem, sizeof problem, "%s", tilth_world_error(world));
    tilth_world_destroy(world);
    return status == TILTH_OK ? NULL : problem;
}

bool is_stream(const char *path) {
    return file_facts(path).kind == STREAM;
}

static bool starts_with(const char *path, const char *expected) {
    char start[16];
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(start, 1, strlen(expected), file) : 0;
    if (file)
        (void)fclose(file);
    return memcmp(start, expected, length) == 0;
}

const char *check_output(const char *path, OutputKind kind) {
    static const char *const kinds[][2] = {[SAVE_FILE] = {"Tilth save", "a save or recording"},
                                           [PNG_FILE] = {"\x89PNG", "a PNG"},
                                           [CSV_FILE] = {"tick,", "a table of totals"},
                                           [ZIP_FILE] = {"PK", "a zip"},
                                           [ANY_FILE] = {"", ""}};
    if (!path || (kind != SAVE_FILE && is_stream(path)))
        return NULL;
    if (write_with_core(path, NULL, 0))
        return problem;
    (void)snprintf(
        problem, sizeof problem,
        "%.800s exists and is not %s, so it is left alone; remove it, or choose another name", path,
        kinds[kind][1]);
    return starts_with(path, kinds[kind][0]) ? NULL : problem;
}

/* Stats the file and returns "", or stats its folder and returns the file's name. NULL if neither
 * exists. */
static const char *identify(const char *path, FileFacts *facts) {
    char folder[4096];
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    if ((*facts = file_facts(path)).kind != NO_FILE)
        return "";
    return (*facts = file_facts(folder)).kind != NO_FILE ? name : NULL;
}

bool is_same_output(const char *one, const char *other) {
    FileFacts first, second;
    const char *rest = one && !is_stream(one) ? identify(one, &first) : NULL,
               *other_rest = other ? identify(other, &second) : NULL;
    return rest && other_rest && first.device == second.device && first.number == second.number &&
           strcmp(rest, other_rest) == 0;
}

const char *write_output(const char *path, const void *bytes, size_t size) {
    if (!is_stream(path))
        return write_with_core(path, size ? bytes : "", size);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written ? NULL : cannot_write(path, strerror(errno));
}

const char *write_png(const char *path, const void *pixels, uint32_t width, uint32_t height,
                      int channels, int32_t pitch) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .format = channels == 4 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                       .width = width,
                       .height = height};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(size);
    const char *result = !bytes ? cannot_write(path, "out of memory")
                         : png_image_write_to_memory(&image, bytes, &size, 0, pixels, pitch, NULL)
                             ? write_output(path, bytes, size)
                             : cannot_write(path, image.message);
    free(bytes);
    return result;
}
