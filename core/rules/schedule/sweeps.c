/* Takes a routine's steps over the bands and strips of a chunk, as rules/ir/layout.h describes. */
#include "rules/schedule/sweeps.h"

#include "base/bits.h"
#include "rules/schedule/windows.h"

/* Fills the rows that hold what is the same for the whole map. */
static void ready_scratch(tl_worker *worker) {
    const tl_program *program = &worker->routine->program;
    const tl_layout *layout = &worker->routine->layout;
    int64_t *values = (int64_t *)(worker->scratch + layout->values_at);
    tl_frame *frame = worker->frame;
    tl_evaluate_once(program, worker->job.inputs, values);
    for (uint32_t i = 0; i < program->instructions.count; i++) {
        const tl_instruction *own = &program->instructions.items[i];
        if (own->sweep == TL_ONCE && own->op == TL_RESIZE)
            tl_fill_rows((tl_rows){worker->scratch + layout->homes[i].offset, own->size, 0},
                         values[i], (tl_shape){TL_ROW, 1});
    }
    frame->job = &worker->job;
    memcpy(frame->random_keys, worker->job.random_keys, sizeof frame->random_keys);
    frame->alarms = (tl_alarm *)(worker->scratch + layout->alarms_at);
    frame->bases[TL_BASE_SCRATCH] = worker->scratch;
    frame->bases[TL_BASE_CONSTANTS] = layout->constants;
    worker->readied = worker->routine;
}

static void answer_alarms(const tl_worker *worker) {
    tl_frame *frame = worker->frame;
    tl_alarm *first = (tl_alarm *)(worker->scratch + worker->routine->layout.alarms_at);
    for (const tl_alarm *alarm = first; alarm < frame->alarms; alarm++) {
        const tl_instruction *own =
            &worker->routine->program.instructions.items[alarm->instruction];
        const uint64_t first_bytes = UINT64_MAX / ((UINT64_C(1) << own->size) - 1);
        for (uint64_t lanes = alarm->bytes & first_bytes; lanes; lanes &= lanes - 1)
            tl_frame_report(frame, own->n, alarm->cell + tl_lowest_bit(lanes) / own->size);
    }
    frame->alarms = first;
}

/* `cell` is where the strip starts in each window. */
static void run_strip(const tl_worker *worker, const tl_sweep *sweep, ptrdiff_t cell, size_t rows) {
    tl_frame *frame = worker->frame;
    const tl_step *steps = worker->routine->layout.steps.items;
    frame->rows = rows;
    for (int kind = 0; kind < 4; kind++)
        frame->bases[TL_BASE_WINDOWS + kind] = worker->scratch + cell * (1 << kind);
    for (uint32_t i = sweep->first_step; i < sweep->end_step; i++)
        steps[i].run(&steps[i], frame);
}

/* `y` is in the band. */
static void run_rows(const tl_worker *worker, const tl_sweep *sweep, ptrdiff_t y, size_t rows) {
    for (int kind = 0; kind < 4; kind++)
        worker->frame->bases[TL_BASE_UPRIGHT + kind] = worker->scratch + y * TL_ROW * (1 << kind);
    run_strip(worker, sweep, y * (ptrdiff_t)worker->routine->layout.pitch, rows);
}

static void sweep_upright(const tl_worker *worker, const tl_sweep *sweep, int rows) {
    const int most = sweep->passes_on ? (int)worker->routine->layout.strip : INT16_MAX;
    for (int y = sweep->north; y < rows + sweep->south; y += most)
        run_rows(worker, sweep, y, (size_t)TL_MIN(most, rows + sweep->south - y));
}

static void sweep_windows(const tl_worker *worker, const tl_sweep *sweep, int rows) {
    const tl_layout *layout = &worker->routine->layout;
    const int pitch = (int)layout->pitch, margin = (int)layout->margin;
    const int end = (rows + sweep->south - 1) * pitch + TL_ROW + margin;
    const int most = sweep->passes_on ? (int)layout->strip : INT16_MAX;
    for (int cell = (sweep->north * pitch - margin) & -TL_ROW; cell < end; cell += most * TL_ROW)
        run_strip(worker, sweep, cell, (size_t)TL_MIN(most, (end - cell + TL_ROW - 1) / TL_ROW));
}

static void run_direct(const tl_worker *worker, uint32_t use, ptrdiff_t y, size_t rows,
                       const void *west, const uint8_t *middle, const void *east) {
    tl_frame *frame = worker->frame;
    frame->rows = rows;
    frame->bases[TL_BASE_UPRIGHT] = worker->scratch + y * TL_ROW;
    frame->bases[tl_base_of_use(use, TL_WEST_SIDE)] = (uint8_t *)west;
    frame->bases[tl_base_of_use(use, TL_IN)] = (uint8_t *)middle;
    frame->bases[tl_base_of_use(use, TL_EAST_SIDE)] = (uint8_t *)east;
    worker->routine->layout.direct.run(&worker->routine->layout.direct, frame);
}

/* Does the first sweep without its window. False if the layout or the chunk does not allow it. */
static bool sweep_directly(const tl_worker *worker) {
    const tl_job *job = &worker->job;
    const tl_layout *layout = &worker->routine->layout;
    if (!layout->direct.run || job->shape.width < TL_ROW)
        return false;
    const uint32_t use = (uint32_t)job->program->instructions.items[layout->gathered.items[0]].n;
    const tl_plane_view *view = &job->views[use];
    if (!view->has_sides || view->in.pitch == 0)
        return false;
    run_direct(worker, use, 0, job->shape.height, view->sides[TL_WEST], view->in.first,
               view->sides[TL_EAST]);
    for (int south = 0; south < 2; south++)
        run_direct(worker, use, south ? (ptrdiff_t)job->shape.height : -1, 1,
                   &view->corners[south][0], view->sides[south ? TL_SOUTH : TL_NORTH],
                   &view->corners[south][1]);
    return true;
}

static void point_at_planes(const tl_worker *worker, uint32_t y, uint32_t rows) {
    const tl_job *job = &worker->job;
    worker->frame->place = tl_place(job->x, job->y + y);
    for (uint32_t use = 0; use < job->pass->uses.count; use++) {
        const tl_plane_view *view = &job->views[use];
        const size_t row = (size_t)TL_ROW * view->in.size;
        uint8_t **bases = &worker->frame->bases[tl_base_of_use(use, 0)];
        bases[TL_IN] = tl_rows_from(view->in, 0, y).first;
        bases[TL_OUT] = view->out.first ? tl_rows_from(view->out, 0, y).first : NULL;
        if (view->has_sides) {
            bases[TL_WEST_SIDE] = (uint8_t *)view->sides[TL_WEST] + (size_t)y * view->size;
            bases[TL_EAST_SIDE] = (uint8_t *)view->sides[TL_EAST] + (size_t)y * view->size;
        }
        bases[TL_AHEAD] = view->next + y * row;
        if (!worker->routine->native.code)
            tl_prefetch(bases[TL_AHEAD], rows * row);
    }
}

static void sweep_tiles(const tl_worker *worker, const tl_sweep *sweep, uint32_t top, uint32_t rows,
                        uint32_t streamed) {
    const tl_layout *layout = &worker->routine->layout;
    for (uint32_t y = 0; y < rows; y += layout->strip) {
        const uint32_t count = TL_MIN(layout->strip, rows - y);
        point_at_planes(worker, top + y, count);
        worker->frame->stream_end = (streamed - TL_MIN(streamed, y + TL_STREAM_LEAD - 1)) * TL_ROW;
        run_rows(worker, sweep, y, count);
        if ((uint8_t *)worker->frame->alarms != worker->scratch + layout->alarms_at)
            answer_alarms(worker);
    }
}

/* Clears the flag too. */
static bool take_flag(const tl_worker *worker, uint32_t flag) {
    uint64_t words[TL_FLAG_BYTES / sizeof(uint64_t)], any = 0;
    memcpy(words, worker->scratch + tl_flag_offset(flag), sizeof words);
    memset(worker->scratch + tl_flag_offset(flag), 0, sizeof words);
    TL_UNROLLED
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        any |= words[i];
    return any != 0;
}

void tl_run_sweeps(tl_worker *worker) {
    tl_job *job = &worker->job;
    const tl_layout *layout = &worker->routine->layout;
    if (worker->readied != worker->routine) {
        ready_scratch(worker);
        memset(worker->scratch, 0, tl_flag_offset(TL_FLAGS + job->pass->uses.count));
    }
    for (uint32_t top = 0; layout->sweeps.count > 0 && top < job->shape.height;
         top += layout->band) {
        const uint32_t rows = TL_MIN(layout->band, job->shape.height - top);
        const bool is_direct = sweep_directly(worker);
        const uint32_t streamed = is_direct ? 0 : tl_gather_windows(worker, top, rows);
        for (uint32_t i = is_direct; i + 1 < layout->sweeps.count; i++)
            (layout->sweeps.items[i].is_upright ? sweep_upright : sweep_windows)(
                worker, &layout->sweeps.items[i], (int)rows);
        sweep_tiles(worker, &layout->sweeps.items[layout->sweeps.count - 1], top, rows, streamed);
    }
    for (uint32_t flag = 0; flag < TL_FLAGS; flag++)
        job->flags[flag] |=
            job->program->flags[flag] | (layout->sets_flags && take_flag(worker, flag));
    for (uint32_t use = 0; use < job->pass->uses.count; use++)
        job->views[use].changed = layout->stored_sizes[use] && take_flag(worker, TL_FLAGS + use);
}
