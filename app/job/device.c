#include "job/device.h"

#include "job/first_run.h"
#include "job/say.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void announce_compiling(void *unused) {
    (void)unused;
    static atomic_flag announced = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&announced))
        say("compiling kernels for this device; that takes some seconds, the first time only");
}

static cutout_context_settings settings_for(const options *values, int choice) {
    cutout_context_settings settings = cutout_context_defaults();
    settings.device = choice;
    settings.on_compile = values->quiet ? NULL : announce_compiling;
    return settings;
}

// The usable GPUs or, if there are none, all usable devices.
static int choose_all(int choices[MAX_DEVICES]) {
    cutout_device devices[MAX_DEVICES];
    const int listed = cutout_list_devices(devices, MAX_DEVICES);
    int count = 0;
    for (int gpus_only = 1; gpus_only >= 0 && count == 0; gpus_only--)
        for (int i = 0; i < listed && i < MAX_DEVICES; i++)
            if (!devices[i].unusable && (devices[i].is_gpu || !gpus_only))
                choices[count++] = i;
    return count ? count : 1;
}

// At least one. The option's check has seen to the form of the text.
static int choose(const char *text, int choices[MAX_DEVICES]) {
    choices[0] = CUTOUT_DEVICE_BEST;
    if (!text)
        return 1;
    if (strcmp(text, "all") == 0)
        return choose_all(choices);
    if (strcmp(text, "gpu") == 0 || strcmp(text, "cpu") == 0) {
        choices[0] = text[0] == 'g' ? CUTOUT_DEVICE_GPU : CUTOUT_DEVICE_CPU;
        return 1;
    }
    int count = 0;
    for (char *end = NULL; *text && count < MAX_DEVICES; text = end + (*end == ','))
        choices[count++] = (int)strtol(text, &end, 10);
    return count;
}

bool device_check_single(const options *values, app_error *error) {
    if (values->device && (strcmp(values->device, "all") == 0 || strchr(values->device, ',')))
        return app_fail(error, APP_BAD_USAGE, "only batch can use several devices: give --device gpu, cpu or a number");
    return true;
}

bool device_settings(const options *values, cutout_context_settings *settings, app_error *error) {
    if (!device_check_single(values, error))
        return false;
    int choices[MAX_DEVICES];
    choose(values->device, choices);
    *settings = settings_for(values, choices[0]);
    return true;
}

static bool open_context(const cutout_context_settings *settings, cutout_context **context, app_error *error) {
    cutout_error cause;
    return cutout_context_create(settings, context, &cause) == CUTOUT_OK ||
           app_fail(error, APP_NO_DEVICE, "%s", cause.message);
}

static bool open_to_solve(const cutout_context_settings *settings, cutout_context **context, app_error *error) {
    if (open_context(settings, context, error) && first_run_prepare(*context, error))
        return true;
    cutout_context_destroy(*context);
    *context = NULL;
    return false;
}

bool device_open(const options *values, cutout_context **context, app_error *error) {
    cutout_context_settings settings;
    *context = NULL;
    return device_settings(values, &settings, error) && open_to_solve(&settings, context, error);
}

int device_chosen(const options *values, app_error *error) {
    cutout_context_settings settings;
    cutout_context *context = NULL;
    const bool opened = device_settings(values, &settings, error) && open_context(&settings, &context, error);
    const int index = opened ? cutout_context_device(context)->index : -1;
    cutout_context_destroy(context);
    return index;
}

int device_open_all(const options *values, cutout_context *contexts[MAX_DEVICES], app_error *error) {
    int choices[MAX_DEVICES];
    const int count = choose(values->device, choices);
    for (int i = 0; i < count; i++) {
        const cutout_context_settings settings = settings_for(values, choices[i]);
        if (!open_to_solve(&settings, &contexts[i], error)) {
            while (i > 0)
                cutout_context_destroy(contexts[--i]);
            return 0;
        }
    }
    return count;
}
