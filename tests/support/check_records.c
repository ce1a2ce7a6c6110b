#include "check_records.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

void add_part(tilth_world *world, const char *component, const char *field, tilth_value initial,
              bool list) {
    tilth_id id = id_of(world, component);
    if (tilth_define_component_field(world, id, field, &initial, list, NULL) == TILTH_OK)
        return;
    OK(tilth_define_component(world, component, NULL));
    OK(tilth_define_component_field(world, id, field, &initial, list, NULL));
}

tilth_entity add_entity(tilth_world *world, const char *component) {
    tilth_entity entity = 0;
    OK(tilth_entity_create(world, 0, &entity));
    if (component)
        OK(tilth_component_add(world, entity, id_of(world, component)));
    return entity;
}

void set_item(tilth_world *world, tilth_entity entity, const char *component, const char *field,
              uint32_t index, tilth_value value) {
    OK(tilth_component_set(world, entity, id_of(world, component), id_of(world, field), index,
                           &value));
}

tilth_value item_of(tilth_world *world, tilth_entity entity, const char *component,
                    const char *field, uint32_t index) {
    tilth_value value = {0};
    OK(tilth_component_get(world, entity, id_of(world, component), id_of(world, field), index,
                           &value));
    return value;
}

int32_t length_of(tilth_world *world, tilth_entity entity, const char *component,
                  const char *field) {
    int32_t length = 0;
    OK(tilth_component_get_length(world, entity, id_of(world, component), id_of(world, field),
                                  &length));
    return length;
}

uint64_t count_entities(tilth_world *world, const char *component) {
    uint64_t count = 0;
    OK(tilth_entity_count(world, component ? id_of(world, component) : 0, &count));
    return count;
}

uint64_t add_timer(tilth_world *world, uint64_t tick, tilth_event event) {
    uint64_t timer = 0;
    OK(tilth_timer_add(world, tick, &event, &timer));
    return timer;
}

void save_and_load(tilth_world *world) {
    const void *bytes = NULL;
    size_t size = 0;
    OK(tilth_world_save(world, &bytes, &size));
    OK(tilth_world_load(world, bytes, size));
}

void restage(tilth_world *world, void (*define)(tilth_world *)) {
    tilth_world *stage = NULL;
    OK(tilth_stage_create(world, 1, &stage));
    if (define)
        define(stage);
    OK(tilth_stage_copy_state(stage));
    OK(tilth_stage_commit(stage));
}

void *allocate_from_heap(void *user, void *block, size_t old_size, size_t new_size) {
    Heap *heap = user;
    if (new_size == 0) {
        heap->held -= old_size;
        free(block);
        return NULL;
    }
    void *moved = heap->until_failure-- == 0 ? NULL : realloc(block, new_size);
    if (moved)
        heap->held += new_size - old_size;
    return moved;
}

const char *make_folder(void) {
    static char path[1024];
#ifdef _WIN32
    (void)snprintf(path, sizeof path, "%s/tilth-test-%d-XXXXXX", getenv("TEMP"), getpid());
    REQUIRE(_mktemp(path) && mkdir(path) == 0, "cannot make %s", path);
#else
    const char *parent = getenv("TMPDIR");
    (void)snprintf(path, sizeof path, "%s/tilth-test-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(path), "cannot make %s", path);
#endif
    return path;
}

static int visit_files(const char *folder, bool removing) {
    DIR *listing = opendir(folder);
    int count = 0;
    REQUIRE(listing, "cannot list %s", folder);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        count++;
        char path[2048];
        (void)snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        if (removing)
            (void)unlink(path);
    }
    closedir(listing);
    return count;
}

int count_files(const char *folder) {
    return visit_files(folder, false);
}

void remove_folder(const char *folder) {
    visit_files(folder, true);
    REQUIRE(rmdir(folder) == 0, "cannot remove %s", folder);
}

#ifndef _WIN32
void limit_file_size(uint64_t bytes) {
    struct rlimit limit;
    (void)signal(SIGXFSZ, SIG_IGN);
    REQUIRE(getrlimit(RLIMIT_FSIZE, &limit) == 0, "no limit on file size");
    limit.rlim_cur = bytes ? (rlim_t)bytes : limit.rlim_max;
    REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0, "cannot limit file size");
}
#endif
