/* Collects the events and faults of a job. */
#include "rules/ir/job.h"

#include "base/rect.h"

void tl_job_add_event(tl_job *job, tl_report report) {
    if (job->events.count >= job->context->options.max_events)
        job->too_many_events = true;
    else if (!job->out_of_memory)
        job->out_of_memory = !TL_PUSH(job->context, job->events, report);
}

void tl_job_add_fault(tl_job *job, const tl_effect *fault, tl_report report) {
    if (!job->fault || tl_report_precedes(&report, &job->fault_report)) {
        job->fault = fault;
        job->fault_report = report;
    }
}

void tl_job_report(tl_job *job, uint32_t effect, uint32_t x, uint32_t y) {
    const tl_effect *what = &job->pass->graphs[job->variant].effects.items[effect];
    tl_report report = {
        .place = tl_place(job->x + x, job->y + y), .order = effect, .name = what->name};
    job->flags[TL_STAYS_AWAKE] = true;
    if (job->area && !tl_rect_contains(*job->area, job->x + x, job->y + y))
        return;
    if (what->kind == TL_EMIT)
        tl_job_add_event(job, report);
    else
        tl_job_add_fault(job, what, report);
}

void tl_job_store(tl_job *job, uint32_t effect, uint32_t x, uint32_t y, tl_cell *target,
                  tl_cell value) {
    const tl_effect *store = &job->pass->graphs[job->variant].effects.items[effect];
    if ((value.bits & TL_MAGNITUDE) > store->limit) {
        tl_job_report(job, effect, x, y);
    } else if (target->bits != value.bits) {
        *target = value;
        job->views[store->use].changed = true;
    }
}
