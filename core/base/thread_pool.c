/* The thread pool. The calling thread runs tasks too. */
#include "base/thread_pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/threads.h"

struct tl_thread_pool {
    tl_lock lock; /* guards all below */
    tl_condition work_ready, work_done;
    tilth_task_fn task;
    void *argument;
    uint32_t count, started, ended;
    bool closing;
    uint32_t thread_count;
    tl_thread threads[];
};

/* Runs tasks until none is left. The lock is held on entry and on return. */
static void take_tasks(tl_thread_pool *pool) {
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
    tl_thread_pool *pool = argument;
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

tilth_status tl_thread_pool_start(tl_context *context, tl_thread_pool **result) {
    uint32_t helpers = context->options.threads - 1;
    if (helpers == 0 || context->options.run_tasks)
        return TILTH_OK;
    tl_thread_pool *pool = tl_allocate(context, 1, sizeof *pool + helpers * sizeof(tl_thread));
    if (!pool)
        return TL_NO_MEMORY(context);
    TL_LOCK_INIT(&pool->lock);
    TL_CONDITION_INIT(&pool->work_ready);
    TL_CONDITION_INIT(&pool->work_done);
    /* If the system refuses a thread, that costs only speed: the calling thread runs its tasks. */
    while (pool->thread_count < helpers &&
           TL_THREAD_START(&pool->threads[pool->thread_count], serve, pool))
        pool->thread_count++;
    *result = pool;
    return TILTH_OK;
}

void tl_thread_pool_stop(tl_context *context, tl_thread_pool *pool) {
    if (!pool)
        return;
    TL_LOCK(&pool->lock);
    pool->closing = true;
    TL_WAKE_ALL(&pool->work_ready);
    TL_UNLOCK(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        TL_THREAD_JOIN(pool->threads[i]);
    TL_CONDITION_FREE(&pool->work_done);
    TL_CONDITION_FREE(&pool->work_ready);
    TL_LOCK_FREE(&pool->lock);
    tl_free(context, pool);
}

void tl_run_tasks(const tl_context *context, tl_thread_pool *pool, tilth_task_fn task,
                  void *argument, uint32_t count) {
    TL_ASSERT(count >= 1 && count <= context->options.threads);
    if (count == 1) {
        task(argument, 0);
    } else if (!pool) {
        context->options.run_tasks(context->options.user, task, argument, count);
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
