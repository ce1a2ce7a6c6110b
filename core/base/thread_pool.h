/* Runs tasks through the host's hook or the bundled pool, whose threads sleep between runs. */
#ifndef TILTH_BASE_THREAD_POOL_H
#define TILTH_BASE_THREAD_POOL_H

#include "base/context.h"

enum { TL_MAX_THREADS = 256 };

typedef struct tl_pool tl_pool;

/* Leaves *pool NULL if the world has one thread, or if the host runs tasks itself. */
tilth_status tl_tasks_start(tl_shell *shell, tl_pool **pool);
void tl_tasks_stop(tl_shell *shell, tl_pool *pool);

/* Calls task(argument, i) for each i below count, which is at most the `threads` option, and waits
 * for all of them. */
void tl_tasks_run(const tl_shell *shell, tl_pool *pool, tilth_task_fn task, void *argument,
                  uint32_t count);

#endif
