/* Timers, as a table by id, and a binary heap and a timing wheel by due tick. */
#include "entities/timers.h"

#include "base/error.h"
#include "base/memory.h"

static bool is_sooner(tl_due a, tl_due b) {
    return a.tick != b.tick ? a.tick < b.tick : a.id < b.id;
}

static void push_due(tl_timers *timers, tl_due due) {
    if (timers->heap.count == timers->heap.capacity) {
        timers->is_stale = true;
        return;
    }
    tl_due *heap = timers->heap.items;
    uint32_t at = timers->heap.count++;
    for (; at > 0 && is_sooner(due, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = due;
}

static tl_due pop_due(tl_timers *timers) {
    tl_due *heap = timers->heap.items, first = heap[0], last = heap[--timers->heap.count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < timers->heap.count; at = child, child = 2 * child + 1) {
        child += child + 1 < timers->heap.count && is_sooner(heap[child + 1], heap[child]);
        if (is_sooner(last, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static void list_due(tl_timers *timers, tl_due due) {
    tl_due_list *later = &timers->wheel[due.tick % TL_WHEEL_TICKS];
    if (due.tick > timers->turned && later->count < later->capacity) {
        later->items[later->count++] = due;
        timers->in_wheel++;
    } else {
        push_due(timers, due);
    }
}

/* Else every list of the wheel would keep room for the most timers that were ever due together. */
static void trim(tl_context *context, tl_due_list *list) {
    if (list->capacity <= 2 * (uint64_t)list->count + 64)
        return;
    tl_due *items = tl_resize(context, list->items, list->count * sizeof *items);
    if (items)
        *list = (tl_due_list){.items = items, .count = list->count, .capacity = list->count};
}

/* This cannot fail: the heap once had room for all these timers, and it never shrinks. */
static void list_afresh(tl_context *context, tl_timers *timers) {
    const tl_timer *timer;
    for (uint32_t i = 0; i < TL_WHEEL_TICKS; i++)
        timers->wheel[i].count = 0;
    timers->in_wheel = timers->heap.count = 0;
    timers->is_stale = false;
    for (uint64_t id = 0; (timer = tl_table_next(&timers->all, &id));)
        list_due(timers, (tl_due){timer->tick, id});
    for (uint32_t i = 0; i < TL_WHEEL_TICKS; i++)
        trim(context, &timers->wheel[i]);
}

void tl_timers_put_back(tl_timers *timers, uint64_t id) {
    const tl_timer *timer = tl_table_find(&timers->all, id);
    list_due(timers, (tl_due){timer->tick, id});
}

static void revive(tl_table *table, const tl_page *gone, tl_page *page) {
    for (uint64_t back = page->present & ~gone->present; back; back &= back - 1)
        tl_timers_put_back(table->owner, tl_page_key(page, back));
}

static void share_or_free_bytes(tl_context *context, const tl_table *table, void *rows,
                                uint32_t count, bool share) {
    if (count > 0)
        tl_share_or_free_first(context, table, (void *)&((tl_timer *)rows)->event.bytes, count,
                               share);
}

void tl_timers_init(tl_timers *timers, tl_undo *undo) {
    timers->all = (tl_table){.row_size = sizeof(tl_timer),
                             .undo = undo,
                             .share_or_free = share_or_free_bytes,
                             .restored = revive,
                             .owner = timers};
}

tilth_status tl_timer_add(tl_context *context, tl_timers *timers, uint64_t id, tl_timer timer) {
    TL_ASSERT(id > timers->last);
    if (timers->is_stale || timers->heap.count + timers->in_wheel > 2 * timers->all.count + 64)
        list_afresh(context, timers);
    tl_due_list *later = &timers->wheel[timer.tick % TL_WHEEL_TICKS];
    bool allowed = timers->all.count < context->options.max_events;
    tl_timer *row = allowed && TL_RESERVE(context, *later, later->count + 1) &&
                            TL_RESERVE(context, timers->heap, timers->all.count + 1)
                        ? tl_table_insert(context, &timers->all, id)
                        : NULL;
    if (!row) {
        tl_free(context, (void *)timer.event.bytes);
        return allowed ? TL_NO_MEMORY(context)
                       : TL_FAIL(context, TILTH_ERROR_LIMIT, "more than the limit of %u timers",
                                 context->options.max_events);
    }
    *row = timer;
    timers->last = id;
    list_due(timers, (tl_due){timer.tick, id});
    return TILTH_OK;
}

static void turn_wheel(tl_context *context, tl_timers *timers, uint64_t tick) {
    for (uint64_t at = tick; at > timers->turned && tick - at < TL_WHEEL_TICKS; at--) {
        tl_due_list *list = &timers->wheel[at % TL_WHEEL_TICKS];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            if (list->items[i].tick <= tick)
                push_due(timers, list->items[i]);
            else
                list->items[kept++] = list->items[i];
        }
        timers->in_wheel -= list->count - kept;
        list->count = kept;
        trim(context, list);
    }
    timers->turned = tick;
}

uint64_t tl_timers_take_due(tl_context *context, tl_timers *timers, uint64_t tick) {
    turn_wheel(context, timers, tick);
    if (timers->is_stale)
        list_afresh(context, timers);
    while (timers->heap.count > 0 && timers->heap.items[0].tick <= tick) {
        tl_due due = pop_due(timers);
        const tl_timer *timer = tl_table_find(&timers->all, due.id);
        if (timer && timer->tick == due.tick)
            return due.id;
    }
    return 0;
}

void tl_timers_free(tl_context *context, tl_timers *timers) {
    tl_table_free(context, &timers->all);
    tl_free(context, timers->heap.items);
    for (uint32_t i = 0; i < TL_WHEEL_TICKS; i++)
        tl_free(context, timers->wheel[i].items);
}
