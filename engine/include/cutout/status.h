// How calls report failure and progress. The library never prints and never exits.
#ifndef CUTOUT_STATUS_H
#define CUTOUT_STATUS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cutout_status {
    CUTOUT_OK = 0,
    CUTOUT_ERROR_ARGUMENT,    // an argument is missing, or of the wrong size or kind
    CUTOUT_ERROR_DOMAIN,      // the data holds a value that the model does not allow
    CUTOUT_ERROR_MEMORY,      // the host or the device is out of memory
    CUTOUT_ERROR_NO_DEVICE,   // no usable OpenCL device matches the request
    CUTOUT_ERROR_DEVICE,      // the driver failed, or the device is lost
    CUTOUT_ERROR_BUILD,       // OpenCL C did not compile; the message holds the compiler's log
    CUTOUT_ERROR_UNSUPPORTED, // the device lacks something that the call needs, such as doubles
    CUTOUT_ERROR_CANCELLED,   // a progress callback said stop
} cutout_status;

// The last argument of every call that returns a status. It may be null, and is written only on failure.
typedef struct cutout_error {
    cutout_status status;
    char message[4096]; // names the cause; one line, except for a compiler's log
} cutout_error;

// Long calls invoke `report` on the calling thread with the share done, 0 to 1. Returning false cancels the call.
typedef struct cutout_progress {
    bool (*report)(void *user, double done); // null: no reports
    void *user;
} cutout_progress;

// The library's version, as "MAJOR.MINOR.PATCH".
const char *cutout_version(void);

#ifdef __cplusplus
}
#endif
#endif
