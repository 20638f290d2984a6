// Failing the engine's allocations, on the host and on the device. The linker routes them here; the driver's own are
// untouched.
#ifndef TESTS_LIBRARY_FAULTS_H
#define TESTS_LIBRARY_FAULTS_H

#include <stdbool.h>

// Lets that many allocations through and fails the next one alone. Negative: none fails.
void fail_allocation_after(long successes);
bool allocation_has_failed(void);

// Blocks of host memory, and references to device memory, that have not been given back.
long live_allocations(void);

#endif
