/* Runs tasks through the host's hook or the bundled pool, whose threads sleep between runs. */
#ifndef TILTH_BASE_THREAD_POOL_H
#define TILTH_BASE_THREAD_POOL_H

#include "base/context.h"

enum { TL_MAX_THREADS = 256 };

tilth_status tl_tasks_start(tl_shell *shell);
void tl_tasks_stop(tl_shell *shell);

/* count is at most the `threads` option. */
void tl_tasks_run(tl_shell *shell, tilth_task_fn task, void *context, uint32_t count);

#endif
