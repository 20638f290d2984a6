// The devices of a batch. They start on a thread of their own, while photos are found and decoded.
#ifndef APP_BATCH_FLEET_H
#define APP_BATCH_FLEET_H

#include "base/resources.h"
#include "job/device.h"

#include <stdatomic.h>

typedef struct fleet_device {
    cutout_context *context; // only to be forked
    budget memory;
    size_t least_claim; // on that memory
    atomic_bool lost;
} fleet_device;

// Threads share it. It lasts until the process ends.
typedef struct fleet {
    options options;
    pthread_mutex_t lock;
    pthread_cond_t opened;
    bool is_open;
    int count;
    fleet_device devices[MAX_DEVICES];
    app_error failure; // of opening
} fleet;

bool fleet_start(fleet *devices, const options *values, app_error *error);

// Waits for the devices to start, and gives the one whose turn it is, or the next that is not lost. Null if there is
// none.
fleet_device *fleet_pick(fleet *devices, int turn, app_error *error);

// What a photo of this many bytes takes of the device's budget.
size_t fleet_claim(const fleet_device *device, size_t bytes);

// Tells a failure of one photo from the loss of the device.
bool fleet_responds(const fleet_device *device);

// Says so, the first time.
void fleet_lose(fleet_device *device, const char *reason);

#endif
