#include "base/thread_pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/threads.h"

struct tl_pool {
    tl_lock lock; /* guards all below */
    tl_signal work_ready, work_done;
    tilth_task_fn task;
    void *argument;
    uint32_t count, started, ended;
    bool closing;
    uint32_t thread_count;
    tl_thread threads[];
};

/* Called and returns with the lock held. */
static void take_tasks(tl_pool *pool) {
    while (pool->started < pool->count) {
        uint32_t index = pool->started++;
        TL_UNLOCK(&pool->lock);
        pool->task(pool->argument, index);
        TL_LOCK(&pool->lock);
        if (++pool->ended == pool->count)
            TL_WAKE_ALL(&pool->work_done);
    }
}

static TL_THREAD_RESULT serve(void *argument) {
    tl_pool *pool = argument;
    TL_LOCK(&pool->lock);
    while (!pool->closing) {
        if (pool->started < pool->count)
            take_tasks(pool);
        else
            TL_WAIT(&pool->work_ready, &pool->lock);
    }
    TL_UNLOCK(&pool->lock);
    return 0;
}

tilth_status tl_tasks_start(tl_shell *shell, tl_pool **result) {
    uint32_t helpers = shell->options.threads - 1;
    if (helpers == 0 || shell->options.run_tasks)
        return TILTH_OK;
    tl_pool *pool = tl_allocate(shell, 1, sizeof *pool + helpers * sizeof(tl_thread));
    if (!pool)
        return TL_NO_MEMORY(shell);
    TL_LOCK_INIT(&pool->lock);
    TL_SIGNAL_INIT(&pool->work_ready);
    TL_SIGNAL_INIT(&pool->work_done);
    /* Threads that the system refuses cost only speed: the caller takes their tasks. */
    while (pool->thread_count < helpers &&
           TL_THREAD_START(&pool->threads[pool->thread_count], serve, pool))
        pool->thread_count++;
    *result = pool;
    return TILTH_OK;
}

void tl_tasks_stop(tl_shell *shell, tl_pool *pool) {
    if (!pool)
        return;
    TL_LOCK(&pool->lock);
    pool->closing = true;
    TL_WAKE_ALL(&pool->work_ready);
    TL_UNLOCK(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        TL_THREAD_JOIN(pool->threads[i]);
    TL_SIGNAL_FREE(&pool->work_done);
    TL_SIGNAL_FREE(&pool->work_ready);
    TL_LOCK_FREE(&pool->lock);
    tl_free(shell, pool);
}

void tl_tasks_run(const tl_shell *shell, tl_pool *pool, tilth_task_fn task, void *argument,
                  uint32_t count) {
    TL_ASSERT(count >= 1 && count <= shell->options.threads);
    if (count == 1) {
        task(argument, 0);
    } else if (!pool) {
        shell->options.run_tasks(shell->options.user, task, argument, count);
    } else {
        TL_LOCK(&pool->lock);
        pool->task = task;
        pool->argument = argument;
        pool->count = count;
        pool->started = pool->ended = 0;
        TL_WAKE_ALL(&pool->work_ready);
        take_tasks(pool);
        while (pool->ended < count)
            TL_WAIT(&pool->work_done, &pool->lock);
        TL_UNLOCK(&pool->lock);
    }
}
