/* The list of the host's own functions. */
#ifndef TILTH_BIND_HOST_H
#define TILTH_BIND_HOST_H

#include "vm/runtime.h"

typedef struct tb_host_function {
    struct tb_host_function *next;
    tilth_function_fn call;
    void *user;
    char name[];
} tb_host_function;

tilth_status tb_add_function(tilth_world *world, tb_host_function **list, const char *name,
                             tilth_function_fn call, void *user);
void tb_free_functions(tilth_world *world, tb_host_function *list);
void tb_open_host(lua_State *L);

#endif
