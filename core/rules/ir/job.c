/* Collects the events and faults of a job. */
#include "rules/ir/job.h"

#include "base/rect.h"
#include "schema/types.h"

void tl_job_add_event(tl_job *job, tl_report report) {
    if (job->events.count >= job->context->options.max_events)
        job->too_many_events = true;
    else if (!job->out_of_memory)
        job->out_of_memory = !TL_PUSH(job->context, job->events, report);
}

void tl_job_report(tl_job *job, uint32_t effect, uint32_t place) {
    const tl_effect *what = &job->program->effects.items[effect];
    const tl_report report = {.place = place, .order = effect, .name = what->name};
    job->flags[TL_STAYS_AWAKE] = true;
    if (job->area && !tl_rect_contains(*job->area, place & 0xFFFF, place >> 16))
        return;
    if (what->kind == TL_EMIT) {
        tl_job_add_event(job, report);
    } else if (!job->has_fault || tl_report_precedes(&report, &job->fault_report)) {
        job->has_fault = true;
        job->fault = *what;
        job->fault_report = report;
    }
}

void tl_frame_report(const tl_frame *frame, int64_t effect, size_t cell) {
    const uint32_t x = cell % TL_ROW, y = (uint32_t)(cell / TL_ROW);
    if (x < frame->job->shape.width)
        tl_job_report(frame->job, (uint32_t)effect, frame->place + tl_place(x, y));
}

void tl_job_report_change(tl_job *job, const tl_schema *schema, const tl_use *use, uint32_t place,
                          uint32_t from, uint32_t to) {
    const tl_plane_kind *layer = &schema->planes.items[use->plane];
    const tilth_event change = {
        .layer = layer->name, .from = layer->types.items[from], .to = layer->types.items[to]};
    if (tl_change_has_listener(schema, &change))
        tl_job_add_event(job, (tl_report){place, TL_CHANGE_ORDER + use->order, layer->name,
                                          change.from, change.to});
}
