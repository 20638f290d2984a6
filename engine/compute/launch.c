// The one place where kernels are launched.
#include "compute/driver.h"

#include <string.h>

// A CPU runs a group as a loop and compiles again for each size, so there the default is one item, which loops itself.
enum { GPU_GROUP = 128, GPU_ROW_GROUP = 32 };

cutout_arg cutout_arg_buffer(const cutout_buffer *buffer) {
    return (cutout_arg){CUTOUT_ARG_BUFFER, sizeof(cl_mem), {.buffer = buffer}};
}

cutout_arg cutout_arg_int(int32_t value) {
    return (cutout_arg){CUTOUT_ARG_NUMBER, sizeof value, {.i32 = value}};
}

cutout_arg cutout_arg_uint(uint32_t value) {
    return (cutout_arg){CUTOUT_ARG_NUMBER, sizeof value, {.u32 = value}};
}

cutout_arg cutout_arg_ulong(uint64_t value) {
    return (cutout_arg){CUTOUT_ARG_NUMBER, sizeof value, {.u64 = value}};
}

cutout_arg cutout_arg_float(float value) {
    return (cutout_arg){CUTOUT_ARG_NUMBER, sizeof value, {.f32 = value}};
}

cutout_arg cutout_arg_double(double value) {
    return (cutout_arg){CUTOUT_ARG_NUMBER, sizeof value, {.f64 = value}};
}

cutout_arg cutout_arg_bytes(const void *value, size_t size) {
    return (cutout_arg){CUTOUT_ARG_BYTES, size, {.bytes = value}};
}

cutout_arg cutout_arg_local(size_t size) {
    return cutout_arg_bytes(NULL, size);
}

static const named_kernel *find_kernel(cutout_program *program, const char *name) {
    if (!program || cutout_failed(program->context))
        return NULL;
    for (const named_kernel *known = program->kernels; known; known = known->next)
        if (strcmp(known->name, name) == 0)
            return known;

    cutout_context *context = program->context;
    cl_int code = CL_SUCCESS;
    cl_kernel handle = clCreateKernel(program->compiled->handle, name, &code);
    if (code == CL_INVALID_KERNEL_NAME)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "the program has no kernel %s", name);
    if (!cutout_check(context, code, name))
        return NULL;
    named_kernel *kernel = cutout_allocate(context, 1, sizeof *kernel + strlen(name) + 1);
    if (!kernel) {
        clReleaseKernel(handle);
        return NULL;
    }
    *kernel = (named_kernel){.next = program->kernels, .handle = handle, .max_group = 1};
    memcpy(kernel->name, name, strlen(name) + 1);
    clGetKernelWorkGroupInfo(handle, context->device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof kernel->max_group,
                             &kernel->max_group, NULL);
    clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof kernel->argument_count, &kernel->argument_count, NULL);
    program->kernels = kernel;
    return kernel;
}

size_t cutout_kernel_max_group(cutout_program *program, const char *kernel) {
    const named_kernel *found = find_kernel(program, kernel);
    return found ? found->max_group : 1;
}

cutout_grid cutout_grid_rows(const cutout_context *context, size_t width, size_t height, size_t layers) {
    const cutout_device *device = cutout_context_device(context);
    const size_t across = !height || !layers ? 0 : device->is_cpu ? 1 : divide_up(width, (size_t)device->lanes);
    return (cutout_grid){.items = {across, height, layers}};
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, const cutout_arg *arg) {
    if (arg->kind == CUTOUT_ARG_BUFFER) {
        cl_mem memory = cutout_buffer_memory(arg->as.buffer);
        return clSetKernelArg(kernel, index, arg->size, &memory);
    }
    return clSetKernelArg(kernel, index, arg->size, arg->kind == CUTOUT_ARG_BYTES ? arg->as.bytes : &arg->as);
}

static size_t default_group(const cutout_context *context, const named_kernel *kernel, size_t items) {
    const size_t wanted = cutout_context_device(context)->is_cpu ? 1 : items <= GPU_GROUP ? GPU_ROW_GROUP : GPU_GROUP;
    return wanted < kernel->max_group ? wanted : kernel->max_group;
}

// kernels/compute/folded_grid.cl says why.
static void fold(cutout_grid *grid, size_t offset[3]) {
    for (int axis = 0; axis < 2; axis++) {
        offset[axis] = grid->items[axis] / grid->group[axis];
        grid->items[2] *= offset[axis];
        grid->items[axis] = grid->group[axis];
    }
}

static void enqueue(cutout_context *context, const named_kernel *kernel, cutout_grid grid) {
    if (!grid.group[0])
        grid.group[0] = default_group(context, kernel, grid.items[0]);
    for (int axis = 0; axis < 3; axis++) {
        grid.group[axis] = grid.group[axis] ? grid.group[axis] : 1;
        grid.items[axis] = round_up(grid.items[axis] ? grid.items[axis] : 1, grid.group[axis]);
    }
    size_t offset[3] = {0};
    if (context->device->folds_grids)
        fold(&grid, offset);
    const cl_int code =
        clEnqueueNDRangeKernel(context->queue, kernel->handle, 3, offset, grid.items, grid.group, 0, NULL, NULL);
    cutout_check(context, code, kernel->name);
}

static void enqueue_and_time(cutout_context *context, const named_kernel *kernel, cutout_grid grid) {
    cutout_check(context, clFinish(context->queue), "queued work");
    const double start = cutout_now();
    enqueue(context, kernel, grid);
    cutout_check(context, clFinish(context->queue), kernel->name);
    const double seconds = cutout_now() - start;
    cutout_add_timing(context, kernel->name, seconds);
    context->stage_start += seconds;
}

// A kernel keeps its arguments, so a missing one would silently be the last launch's.
static bool suits(cutout_context *context, const named_kernel *kernel, const size_t group[3], size_t count) {
    size_t group_size = 1;
    for (int axis = 0; axis < 3; axis++)
        group_size *= group[axis] ? group[axis] : 1;
    if (count != kernel->argument_count)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "kernel %s takes %u arguments, not %zu", kernel->name,
                    kernel->argument_count, count);
    if (group_size > kernel->max_group)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "kernel %s runs in groups of at most %zu items, not %zu",
                    kernel->name, kernel->max_group, group_size);
    return !cutout_failed(context);
}

void cutout_launch(cutout_program *program, const char *kernel, cutout_grid grid, const cutout_arg *args,
                   size_t count) {
    const named_kernel *found = grid.items[0] ? find_kernel(program, kernel) : NULL;
    if (!found || !suits(program->context, found, grid.group, count))
        return;
    cutout_context *context = program->context;
    for (cl_uint i = 0; i < count; i++) {
        const cl_int code = set_argument(found->handle, i, &args[i]);
        if (code != CL_SUCCESS) {
            cutout_fail(context, CUTOUT_ERROR_ARGUMENT,
                        "kernel %s does not take argument %u as given (OpenCL error %d)", kernel, i, code);
            return;
        }
    }
    if (context->device->settings.time_kernels)
        enqueue_and_time(context, found, grid);
    else
        enqueue(context, found, grid);
}
