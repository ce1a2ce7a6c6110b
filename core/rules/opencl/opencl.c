/* Launches a pass's kernels, and applies their results to the map. */
#include "rules/opencl/opencl.h"

#include "base/memory.h"
#include "rules/opencl/kernel.h"
#include "rules/opencl/mirror.h"

#include <string.h>

enum { LEAST_REPORTS = 1024 };

typedef struct Backend {
    tl_accelerator accelerator;
    tl_device device;
    tl_mirrors mirrors;
} Backend;

/* One pass on one map. */
typedef struct Launch {
    tl_device *device;
    const tl_kernels *kernels;
    tl_mirror *mirror;
    const tl_run *run;
    const tl_chunk_list *chunks;
    tl_job *job;
    uint32_t effects, strips;
    size_t call_cells, result_cells;
    uint32_t *call, *results; /* one allocation */
    tl_kernel_report *reports;
} Launch;

static void fill_call(const Launch *launch) {
    const tl_map *map = launch->mirror->map;
    const tl_job *job = launch->job;
    uint32_t *call = launch->call, *places = call + tl_call_places(job->program);
    const tl_lookup_tables *tables = &job->program->tables;
    call[TL_CALL_WIDTH] = map->width;
    call[TL_CALL_HEIGHT] = map->height;
    call[TL_CALL_SIDE] = map->side;
    call[TL_CALL_STRIPS] = launch->strips;
    call[TL_CALL_CHUNKS] = launch->chunks->count;
    memcpy(call + TL_CALL_KEYS, job->random_keys, sizeof job->random_keys);
    call[TL_CALL_WRAP] = map->wrap;
    const uint64_t mode = tl_float_mode_enter();
    tl_evaluate_once(job->program, job->inputs, (int64_t *)(call + TL_CALL_VALUES));
    tl_float_mode_leave(mode);
    for (uint32_t i = 0; i < tables->count; i++)
        memcpy(call + tl_call_table(job->program, i), tables->items[i].entries,
               tables->items[i].count * sizeof(int64_t));
    for (uint32_t i = 0; i < launch->chunks->count; i++)
        places[i] = tl_place(launch->chunks->items[i]->column * map->side,
                             launch->chunks->items[i]->row * map->side);
}

static void run_kernel(const Launch *launch, int which) {
    tl_device *device = launch->device;
    const tl_pass *pass = launch->job->pass;
    for (uint32_t i = 0; i < TL_COMMON_BUFFERS + pass->uses.count; i++)
        tl_kernel_bind(
            device, launch->kernels->compiled[which], i,
            i < TL_COMMON_BUFFERS
                ? &device->common[i]
                : &launch->mirror->buffers[pass->uses.items[i - TL_COMMON_BUFFERS].plane]);
    tl_kernel_run(device, launch->kernels->compiled[which],
                  (size_t)launch->chunks->count * launch->strips);
}

/* Gives the number of reports, which may be more than there was room for. */
static uint32_t run_first_kernel(const Launch *launch, uint32_t room) {
    tl_device *device = launch->device;
    tl_buffer *common = device->common;
    const uint64_t side = launch->mirror->map->side;
    tl_buffer_reserve(device, &common[TL_CALL], launch->call_cells * sizeof(tl_cell));
    tl_buffer_reserve(device, &common[TL_RESULTS], launch->result_cells * sizeof(tl_cell));
    tl_buffer_reserve(device, &common[TL_REPORTS], room * sizeof(tl_kernel_report));
    tl_buffer_reserve(device, &common[TL_STAGED_CELLS],
                      (1 + side * side * launch->chunks->count * launch->kernels->staged) *
                          sizeof(tl_cell));
    launch->call[TL_CALL_ROOM] = (uint32_t)(common[TL_REPORTS].size / sizeof(tl_kernel_report));
    memset(launch->results, 0, launch->result_cells * sizeof(tl_cell));
    tl_buffer_move_start(device, &common[TL_CALL], TL_TO_DEVICE, launch->call_cells, launch->call);
    tl_buffer_move_start(device, &common[TL_RESULTS], TL_TO_DEVICE, launch->result_cells,
                         launch->results);
    run_kernel(launch, 0);
    tl_buffer_move_start(device, &common[TL_RESULTS], TL_TO_HOST, launch->result_cells,
                         launch->results);
    return !device->failed ? launch->results[TL_RESULT_REPORTS] : 0;
}

/* False if memory runs out. */
static bool run(Launch *launch) {
    tl_device *device = launch->device;
    launch->call =
        tl_allocate(device->context, launch->call_cells + launch->result_cells, sizeof(tl_cell));
    if (!launch->call)
        return false;
    launch->results = launch->call + launch->call_cells;
    fill_call(launch);
    const uint32_t count = run_first_kernel(launch, LEAST_REPORTS);
    if (count >= TL_MOST_REPORTS)
        tl_device_give_up(device, "a rule raised too many events");
    if (count > launch->call[TL_CALL_ROOM])
        run_first_kernel(launch, count + count / 2);
    if (count > 0 && !device->failed) {
        if (!(launch->reports = tl_allocate(device->context, count, sizeof *launch->reports)))
            return false;
        tl_buffer_move_start(device, &device->common[TL_REPORTS], TL_TO_HOST,
                             count * (sizeof *launch->reports / sizeof(tl_cell)), launch->reports);
    }
    if (launch->kernels->staged)
        run_kernel(launch, 1);
    return device->failed || tl_recovery_log_pass(&launch->mirror->recovery, launch->run);
}

static void take_reports(const Launch *launch) {
    tl_job *job = launch->job;
    const tl_effect *effects = job->program->effects.items;
    for (uint32_t i = 0; i < launch->effects; i++) {
        uint32_t place = ~launch->results[TL_RESULT_FAULTS + i];
        if (place != UINT32_MAX)
            tl_job_report(job, i, place);
    }
    for (uint32_t i = 0; launch->reports && i < launch->results[TL_RESULT_REPORTS]; i++) {
        const tl_kernel_report *report = &launch->reports[i];
        if (effects[report->effect].kind == TL_EMIT)
            tl_job_report(job, report->effect, report->place);
        else
            tl_job_report_change(job, launch->mirror->map->schema,
                                 &job->pass->uses.items[effects[report->effect].use], report->place,
                                 report->from, report->to);
    }
}

static void publish(const Launch *launch) {
    const tl_pass *pass = launch->job->pass;
    const bool *always = launch->job->program->flags;
    const uint8_t *outcomes =
        (const uint8_t *)(launch->results + TL_RESULT_FAULTS + launch->effects);
    for (uint32_t i = 0; i < launch->chunks->count; i++, outcomes += TL_FLAGS) {
        tl_chunk *chunk = launch->chunks->items[i];
        for (uint32_t use = 0; use < pass->uses.count; use++)
            if (*outcomes++ && !tl_mirror_claim(launch->mirror, chunk, pass->uses.items[use].plane))
                launch->job->out_of_memory = true;
        if (outcomes[TL_STAYS_AWAKE] || always[TL_STAYS_AWAKE] || launch->job->out_of_memory)
            tl_wake(launch->run->awake, chunk->index);
        tl_set_variable_reader(launch->run->awake, chunk->index,
                               outcomes[TL_READS_VARIABLES] || always[TL_READS_VARIABLES]);
    }
    tl_mirror_settle(launch->mirror, pass, !launch->job->out_of_memory);
}

static bool try_device(Backend *backend, const tl_run *given) {
    tl_device *device = &backend->device;
    tl_pass *pass = given->pass;
    const tl_chunk_list *chunks = &given->crew->chunks;
    if (!pass->on_device)
        tl_kernels_compile(device, given->map->schema, pass);
    const tl_kernels *kernels = (const tl_kernels *)pass->on_device;
    if (device->failed || kernels->is_refused)
        return false;
    Launch launch = {device,
                     kernels,
                     tl_mirror_prepare(&backend->mirrors, given->map, pass),
                     given,
                     chunks,
                     &given->crew->workers[0].job,
                     .effects = kernels->program.effects.count,
                     .strips = (given->map->side + TL_STRIP_ROWS - 1) / TL_STRIP_ROWS};
    launch.job->program = &kernels->program;
    launch.call_cells = (size_t)tl_call_places(&kernels->program) + chunks->count;
    launch.result_cells = TL_RESULT_FAULTS + launch.effects +
                          ((size_t)chunks->count * (pass->uses.count + TL_FLAGS) + 3) / 4;
    if (launch.mirror && !run(&launch))
        tl_device_give_up(device, "memory ran out");
    if (launch.mirror && launch.call && !device->failed) {
        publish(&launch);
        take_reports(&launch);
    }
    tl_free(device->context, launch.call);
    tl_free(device->context, launch.reports);
    return !device->failed;
}

static bool run_pass(tl_accelerator *self, const tl_run *given) {
    Backend *backend = (Backend *)self;
    const tl_pass *pass = given->pass;
    const tl_map *map = given->map;
    bool suits = !map->lazy && pass->options.when == TILTH_WHEN_TICK &&
                 pass->uses.count <= TL_MAX_KERNEL_USES && pass->requests.count == 0;
    if (suits && !backend->device.failed && try_device(backend, given))
        return true;
    if (backend->device.failed)
        map->store->hooks->reclaim(&backend->mirrors, map);
    return false;
}

static bool works(const tl_accelerator *self) {
    return !((const Backend *)self)->device.failed;
}

static void close_backend(tl_accelerator *self) {
    Backend *backend = (Backend *)self;
    TL_ASSERT(backend->mirrors.by_map.count == 0);
    tl_device_close(&backend->device);
    tl_table_free(backend->device.context, &backend->mirrors.by_map);
    tl_free(backend->device.context, backend);
}

tl_accelerator *tl_opencl_open(tl_plane_store *store) {
    Backend *backend = tl_allocate(store->context, 1, sizeof *backend);
    if (!backend) {
        tl_report_no_device(store->context, "memory");
        return NULL;
    }
    *backend = (Backend){{run_pass, works, close_backend}, .device.context = store->context};
    if (!tl_device_open(&backend->device)) {
        close_backend(&backend->accelerator);
        return NULL;
    }
    tl_mirrors_init(&backend->mirrors, &backend->device, store);
    return &backend->accelerator;
}
