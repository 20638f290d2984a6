// Finding a program: in this context, among those shared with its forks, on disk, and last by compiling it.
#include "compute/driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 2048, MAX_FILE_SOURCE = 256 };

static void record_build_log(cutout_context *context, cl_program program, const char *text) {
    size_t size = 0;
    clGetProgramBuildInfo(program, context->device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = cutout_allocate(context, size + 1, 1);
    if (!log)
        return;
    clGetProgramBuildInfo(program, context->device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    char located[sizeof context->failure.message];
    cutout_locate_log(log, text, located, sizeof located);
    cutout_fail(context, CUTOUT_ERROR_BUILD, "the OpenCL program does not compile:\n%s", located);
    free(log);
}

static cl_program compile(cutout_context *context, const char *text, const char *options) {
    const shared_device *device = context->device;
    if (device->settings.on_compile)
        device->settings.on_compile(device->settings.user);
    cl_int code = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(device->handle, 1, &text, NULL, &code);
    if (!cutout_check(context, code, "creating a program"))
        return NULL;
    code = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    if (code == CL_BUILD_PROGRAM_FAILURE)
        record_build_log(context, program, text);
    if (cutout_check(context, code, "building a program"))
        return program;
    clReleaseProgram(program);
    return NULL;
}

// What the compiler is given, and its name in the cache.
typedef struct recipe {
    char *text; // for free(); null after a failure
    char options[MAX_OPTIONS];
    uint64_t key;
} recipe;

static recipe recipe_for(cutout_context *context, const char *source, const char *own_options) {
    const cutout_device *device = cutout_context_device(context);
    recipe made = {0};
    // Without -w, some drivers print their warnings on standard error.
    if (snprintf(made.options, MAX_OPTIONS, "-cl-std=CL1.2 -w -DLANES=%d -DON_CPU=%d -DHAS_DOUBLES=%d %s",
                 device->lanes, device->is_cpu, device->has_doubles, own_options) >= MAX_OPTIONS)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "options are longer than %d bytes", MAX_OPTIONS);
    else
        made.text = cutout_expand_includes(context, source);
    if (made.text)
        made.key = cutout_cache_key(context->device, made.text, made.options);
    return made;
}

// What damaged an entry may have damaged the driver's own cache too, and PoCL aborts on that. An option that it has
// never seen makes it start afresh.
static cl_program compile_afresh(cutout_context *context, const recipe *wanted) {
    char options[MAX_OPTIONS + 64];
    snprintf(options, sizeof options, "%s -DCUTOUT_AFRESH=%.0f", wanted->options, 1e9 * cutout_now());
    return compile(context, wanted->text, options);
}

static cl_program load_or_compile(cutout_context *context, const char *source, const char *options) {
    const recipe wanted = recipe_for(context, source, options);
    if (!wanted.text)
        return NULL;
    cl_program program = cutout_cache_load(context->device, wanted.key, wanted.options);
    if (!program) {
        const bool is_damaged = cutout_cache_holds(context->device, wanted.key);
        program = is_damaged ? compile_afresh(context, &wanted) : compile(context, wanted.text, wanted.options);
        if (program)
            cutout_cache_store(context->device, wanted.key, program);
    }
    free(wanted.text);
    return program;
}

static bool is_built_from(const compiled_program *compiled, const char *source, const char *options) {
    return strcmp(compiled->source, source) == 0 && strcmp(compiled->options, options) == 0;
}

// Call with the device locked.
static const compiled_program *shared_program(cutout_context *context, const char *source, const char *options) {
    shared_device *device = context->device;
    for (const compiled_program *known = device->programs; known; known = known->next)
        if (is_built_from(known, source, options))
            return known;

    const size_t source_size = strlen(source) + 1, options_size = strlen(options) + 1;
    compiled_program *compiled = cutout_allocate(context, 1, sizeof *compiled + source_size + options_size);
    if (!compiled)
        return NULL;
    compiled->source = memcpy(compiled + 1, source, source_size);
    compiled->options = memcpy(compiled->source + source_size, options, options_size);
    compiled->handle = load_or_compile(context, source, options);
    if (!compiled->handle) {
        free(compiled);
        return NULL;
    }
    compiled->next = device->programs;
    device->programs = compiled;
    return compiled;
}

cutout_program *cutout_program_build(cutout_context *context, const char *source, const char *options) {
    if (!source)
        cutout_fail(context, CUTOUT_ERROR_ARGUMENT, "source is null");
    if (!source || cutout_failed(context))
        return NULL;
    options = options ? options : "";
    for (cutout_program *known = context->programs; known; known = known->next)
        if (is_built_from(known->compiled, source, options))
            return known;

    pthread_mutex_lock(&context->device->lock);
    const compiled_program *compiled = shared_program(context, source, options);
    pthread_mutex_unlock(&context->device->lock);
    cutout_program *program = cutout_allocate(context, 1, sizeof *program);
    if (program) {
        *program = (cutout_program){.next = context->programs, .context = context, .compiled = compiled};
        context->programs = program;
    }
    return program;
}

static const char *source_of(const char *file, char source[MAX_FILE_SOURCE]) {
    snprintf(source, MAX_FILE_SOURCE, "#include \"%s\"", file);
    return source;
}

cutout_program *cutout_program_file(cutout_context *context, const char *file) {
    return cutout_program_build(context, source_of(file, (char[MAX_FILE_SOURCE]){0}), NULL);
}

cutout_program *cutout_program_with(cutout_context *context, const char *file, const char *options, ...) {
    char formatted[MAX_OPTIONS];
    va_list args;
    va_start(args, options);
    vsnprintf(formatted, sizeof formatted, options, args);
    va_end(args);
    return cutout_program_build(context, source_of(file, (char[MAX_FILE_SOURCE]){0}), formatted);
}

bool cutout_is_cached(cutout_context *context, const char *file) {
    const recipe wanted = recipe_for(context, source_of(file, (char[MAX_FILE_SOURCE]){0}), "");
    const bool found = wanted.text && cutout_cache_holds(context->device, wanted.key);
    free(wanted.text);
    return found;
}

void cutout_release_programs(cutout_context *context) {
    while (context->programs) {
        cutout_program *program = context->programs;
        context->programs = program->next;
        while (program->kernels) {
            named_kernel *kernel = program->kernels;
            program->kernels = kernel->next;
            clReleaseKernel(kernel->handle);
            free(kernel);
        }
        free(program);
    }
}

void cutout_release_compiled(shared_device *device) {
    while (device->programs) {
        compiled_program *compiled = device->programs;
        device->programs = compiled->next;
        clReleaseProgram(compiled->handle);
        free(compiled);
    }
}
