// The compute layer's fixed costs, and its transfers beside the driver's own calls on ordinary memory.
#include "bench/support/bench.h"

#include "compute/compute.h"

#include <cutout/opencl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAUNCHES = 100, LARGEST = 48 << 20, ROW_BYTES = 12000, ROW_STRIDE = 12048 };

typedef struct job {
    cutout_context *context;
    cutout_program *program;
    cutout_buffer *buffer;
    void *host;
    size_t bytes;
} job;

static void launch(void *user) {
    const job *j = user;
    for (int i = 0; i < LAUNCHES; i++)
        CUTOUT_LAUNCH(j->program, "touch", grid_of(1), cutout_arg_buffer(j->buffer));
}

static void write_bytes(void *user) {
    const job *j = user;
    cutout_buffer_write(j->buffer, 0, j->bytes, j->host);
}

static void write_rows(void *user) {
    const job *j = user;
    cutout_buffer_write_rows(j->buffer, (cutout_rows){j->bytes / ROW_STRIDE, ROW_BYTES, ROW_BYTES, ROW_STRIDE},
                             j->host);
}

static void read_bytes(void *user) {
    const job *j = user;
    cutout_buffer_read(j->buffer, 0, j->bytes, j->host);
}

static void map(void *user) {
    const job *j = user;
    cutout_buffer_map(j->buffer, CUTOUT_READ);
    cutout_buffer_unmap(j->buffer);
}

static void driver_write(void *user) {
    const job *j = user;
    clEnqueueWriteBuffer(cutout_context_queue(j->context), cutout_buffer_memory(j->buffer), CL_TRUE, 0, j->bytes,
                         j->host, 0, NULL, NULL);
}

static void driver_read(void *user) {
    const job *j = user;
    clEnqueueReadBuffer(cutout_context_queue(j->context), cutout_buffer_memory(j->buffer), CL_TRUE, 0, j->bytes,
                        j->host, 0, NULL, NULL);
}

static void time_transfers(job *j, size_t bytes) {
    static const struct {
        const char *name;
        void (*work)(void *);
    } kinds[] = {{"write", write_bytes}, {"write rows", write_rows},     {"driver's write", driver_write},
                 {"read", read_bytes},   {"driver's read", driver_read}, {"map", map}};
    j->bytes = bytes;
    j->buffer = cutout_buffer_upload(j->context, j->host, bytes);
    for (size_t i = 0; i < CUTOUT_COUNT(kinds); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s, %zu KB", kinds[i].name, bytes >> 10);
        bench_report(j->context, name, bench_seconds(j->context, kinds[i].work, j, 0.05));
    }
    cutout_buffer_destroy(j->buffer);
}

int main(void) {
    double start = cutout_now();
    job j = {.context = bench_context()};
    bench_report(j.context, "open the device", cutout_now() - start);
    start = cutout_now();
    j.program = cutout_program_build(j.context, "kernel void touch(global int *out) { *out = 1; }", NULL);
    bench_report(j.context, "load or compile a program", cutout_now() - start);
    j.buffer = cutout_buffer_create(j.context, sizeof(int));
    bench_report(j.context, "queued launch", bench_seconds(j.context, launch, &j, 0.1) / LAUNCHES);
    cutout_buffer_destroy(j.buffer);

    j.host = cutout_allocate(j.context, LARGEST, 1);
    bench_require(cutout_context_wait(j.context, &bench_error));
    memset(j.host, 1, LARGEST);
    time_transfers(&j, 1 << 20);
    time_transfers(&j, 12 << 20);
    time_transfers(&j, LARGEST);
    free(j.host);
    cutout_context_destroy(j.context);
    return 0;
}
