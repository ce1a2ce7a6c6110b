/* Merges the reports of all tasks, so that their order does not show. */
#include "rules/schedule/reports.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>

bool tl_has_failed(const tl_crew *crew) {
    bool any = false;
    for (uint32_t i = 0; i < crew->busy; i++)
        any |= crew->workers[i].job.has_fault || crew->workers[i].job.out_of_memory;
    return any;
}

static tilth_status explain_fault(const tl_run *run, const tl_job *job, uint64_t tick) {
    tl_context *context = job->context;
    const tl_effect *fault = &job->fault;
    const char *name = tl_name_text(context, fault->name);
    if (fault->kind == TL_FAIL_WITH_TEXT)
        tl_set_error(context, "%s", name);
    else if (fault->kind == TL_FAIL_TO_DIVIDE)
        tl_set_error(context, "attempt to divide an integer by zero");
    else if (fault->kind == TL_FAIL_TO_TAKE_BITS)
        tl_set_error(context, "number has no integer representation");
    else if (fault->kind == TL_FAIL_TO_GIVE)
        tl_set_error(context, "\"%s\" holds integers, so a gift must be one; round it with //",
                     name);
    else if (fault->kind == TL_FAIL_TO_SETTLE || job->pass->kind == TL_GIFT_PASS)
        tl_set_error(context, "\"%s\" cannot hold the result of this gift", name);
    else
        tl_set_error(context, "\"%s\" cannot hold NaN, infinity or a number so large", name);
    if (fault->source)
        tl_set_error(context, "%s: %s", tl_name_text(context, fault->source), context->message);
    return TL_FAIL(context, TILTH_ERROR_FAULT,
                   "%s (rule \"%s\", tick %" PRIu64 ", tile %u, %u of map %u)", context->message,
                   tl_name_text(context, run->pass->name), tick, job->fault_report.place & 0xFFFF,
                   job->fault_report.place >> 16, run->map->id);
}

tilth_status tl_check_jobs(const tl_run *run, uint64_t tick) {
    const tl_job *first = NULL;
    for (uint32_t i = 0; i < run->crew->busy; i++) {
        const tl_job *job = &run->crew->workers[i].job;
        if (job->out_of_memory)
            return TL_NO_MEMORY(job->context);
        if (job->has_fault &&
            (!first || tl_report_precedes(&job->fault_report, &first->fault_report)))
            first = job;
    }
    return first ? explain_fault(run, first, tick) : TILTH_OK;
}

static int compare_reports(const void *a, const void *b) {
    return tl_report_precedes(a, b) ? -1 : tl_report_precedes(b, a);
}

tilth_status tl_raise_reported(const tl_run *run, uint64_t tick, tl_events *events) {
    tl_job *all = &run->crew->workers[0].job;
    tl_context *context = all->context;
    for (uint32_t i = 1; i < run->crew->busy; i++) {
        const tl_job *job = &run->crew->workers[i].job;
        all->too_many_events |= job->too_many_events;
        for (uint32_t k = 0; k < job->events.count; k++)
            tl_job_add_event(all, job->events.items[k]);
    }
    if (all->out_of_memory)
        return TL_NO_MEMORY(context);
    tilth_status status =
        tl_events_reserve(context, events, (uint64_t)all->events.count + all->too_many_events);
    if (status != TILTH_OK)
        return TL_FAIL(context, status, "%s (rule \"%s\", tick %" PRIu64 ")", context->message,
                       tl_name_text(context, run->pass->name), tick);
    if (all->events.count > 1)
        qsort(all->events.items, all->events.count, sizeof(tl_report), compare_reports);
    for (uint32_t i = 0; i < all->events.count; i++) {
        const tl_report *report = &all->events.items[i];
        bool is_change = report->order >= TL_CHANGE_ORDER;
        tilth_event event = {.name = is_change ? TILTH_EVENT_CHANGED : report->name,
                             .map = run->map->id,
                             .x = (int32_t)(report->place & 0xFFFF),
                             .y = (int32_t)(report->place >> 16),
                             .layer = is_change ? report->name : 0,
                             .from = report->from,
                             .to = report->to};
        TL_TRY(tl_events_raise(context, events, event));
    }
    return TILTH_OK;
}
