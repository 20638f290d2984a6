// cutout devices
#include "cli/command.h"

#include "base/names.h"
#include "job/device.h"
#include "job/record.h"

static const char *kind_of(const cutout_device *device) {
    return device->is_gpu ? "gpu" : device->is_cpu ? "cpu" : "other";
}

static void print_text(const cutout_device *device, bool chosen) {
    printf("%d  %s  %s%s\n", device->index, kind_of(device), device->name, chosen ? "  (chosen)" : "");
    printf("   %s, driver %s\n", device->platform, device->driver);
    printf("   %d compute units, %.1f GB, %s fp64, %s images\n", device->compute_units,
           (double)device->memory_bytes / 1e9, device->has_doubles ? "with" : "without",
           device->has_images ? "with" : "without");
    if (device->unusable)
        printf("   passed over: %s\n", device->unusable);
}

static void print_json(const cutout_device *device, bool chosen) {
    json_t *line = json_pack("{si ss so so so si sI sb sb sb ss?}", "index", device->index, "kind", kind_of(device),
                             "name", name_to_json(device->name), "platform", name_to_json(device->platform), "driver",
                             name_to_json(device->driver), "compute_units", device->compute_units, "memory",
                             (json_int_t)device->memory_bytes, "fp64", device->has_doubles, "images",
                             device->has_images, "chosen", chosen, "unusable", device->unusable);
    record_print(line);
    json_decref(line);
}

bool run_devices(const invocation *call, app_error *error) {
    const int chosen = device_chosen(&call->options, error);
    cutout_device devices[MAX_DEVICES];
    const int count = cutout_list_devices(devices, MAX_DEVICES);
    for (int i = 0; i < count && i < MAX_DEVICES; i++)
        (call->options.json ? print_json : print_text)(&devices[i], i == chosen);
    return chosen >= 0;
}
