/* Runs tasks in parallel, through the host's hook or on a pool of threads that sleep between runs.
 * Code that runs in a task must not touch the error message, or anything else that threads
 * share. */
#ifndef TILTH_BASE_THREAD_POOL_H
#define TILTH_BASE_THREAD_POOL_H

#include "base/context.h"

enum { TL_MAX_THREADS = 256 };

typedef struct tl_thread_pool tl_thread_pool;

/* Leaves *pool NULL if the world has one thread, or if the host runs tasks itself. */
tilth_status tl_thread_pool_start(tl_context *context, tl_thread_pool **pool);
void tl_thread_pool_stop(tl_context *context, tl_thread_pool *pool);

/* Calls task(argument, i) for each i below count, which is at most the `threads` option, and waits
 * for all of them. */
void tl_run_tasks(const tl_context *context, tl_thread_pool *pool, tilth_task_fn task,
                  void *argument, uint32_t count);

#endif
