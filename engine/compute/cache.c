// Compiled programs on disk. A file is a checksum followed by the driver's binary, since drivers crash on damaged
// ones, and appears by renaming, so that processes can share the folder.
#include "compute/driver.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_PATH = MAX_FOLDER + 64 };

// FNV-1a, a word at a time, with the high bits folded back in.
static uint64_t hash(uint64_t state, const void *data, size_t size) {
    for (size_t at = 0; at < size; at += sizeof state) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data + at, size - at < sizeof word ? size - at : sizeof word);
        state = (state ^ word) * 0x100000001b3;
        state ^= state >> 29;
    }
    return state + size;
}

uint64_t cutout_cache_key(const shared_device *device, const char *source, const char *options) {
    const cutout_device *about = &device->description;
    const char *parts[] = {source, options, about->name, about->platform, about->driver};
    uint64_t key = 0xcbf29ce484222325 + about->max_group_size;
    for (size_t i = 0; i < CUTOUT_COUNT(parts); i++)
        key = hash(key, parts[i], strlen(parts[i]));
    return key;
}

bool cutout_user_cache(const char *name, char path[MAX_FOLDER]) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (base && *base)
        return snprintf(path, MAX_FOLDER, "%s/%s", base, name) < MAX_FOLDER;
    return home && *home && snprintf(path, MAX_FOLDER, "%s/.cache/%s", home, name) < MAX_FOLDER;
}

void cutout_cache_locate(shared_device *device) {
    const char *chosen = device->settings.cache_directory;
    const bool found = chosen ? snprintf(device->cache_directory, MAX_FOLDER, "%s", chosen) < MAX_FOLDER
                              : cutout_user_cache("cutout", device->cache_directory);
    if (!found)
        *device->cache_directory = '\0';
}

static void entry_path(const shared_device *device, uint64_t key, char path[MAX_PATH]) {
    snprintf(path, MAX_PATH, "%s/%016" PRIx64 ".bin", device->cache_directory, key);
}

bool cutout_cache_holds(const shared_device *device, uint64_t key) {
    char path[MAX_PATH];
    entry_path(device, key, path);
    return *device->cache_directory && access(path, R_OK) == 0;
}

static unsigned char *read_entry(const shared_device *device, uint64_t key, size_t *size) {
    char path[MAX_PATH];
    entry_path(device, key, path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    struct stat about;
    uint64_t checksum = 0;
    unsigned char *binary = NULL;
    if (fstat(fileno(file), &about) == 0 && fread(&checksum, sizeof checksum, 1, file) == 1) {
        *size = (size_t)about.st_size - sizeof checksum;
        binary = malloc(*size);
    }
    if (binary && (fread(binary, *size, 1, file) != 1 || hash(key, binary, *size) != checksum)) {
        free(binary);
        binary = NULL;
    }
    fclose(file);
    return binary;
}

cl_program cutout_cache_load(const shared_device *device, uint64_t key, const char *options) {
    size_t size = 0;
    unsigned char *binary = *device->cache_directory ? read_entry(device, key, &size) : NULL;
    if (!binary)
        return NULL;
    const unsigned char *binaries[] = {binary};
    cl_program program = clCreateProgramWithBinary(device->handle, 1, &device->id, &size, binaries, NULL, NULL);
    free(binary);
    if (program && clBuildProgram(program, 1, &device->id, options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        return NULL;
    }
    return program;
}

bool cutout_make_folders(const char *folder) {
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s/", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    return access(path, W_OK | X_OK) == 0;
}

// For free(); null if the driver gives none.
static unsigned char *binary_of(cl_program program, size_t *size) {
    // A program in a caller's context of several devices has several binaries; the first query then fails.
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL) != CL_SUCCESS || !*size)
        return NULL;
    unsigned char *binary = calloc(*size, 1);
    if (binary && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        return binary;
    free(binary);
    return NULL;
}

static void write_entry(const shared_device *device, uint64_t key, const unsigned char *binary, size_t size) {
    char path[MAX_PATH], temporary[MAX_PATH];
    entry_path(device, key, path);
    snprintf(temporary, sizeof temporary, "%s/.XXXXXX", device->cache_directory);
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return;
    const uint64_t checksum = hash(key, binary, size);
    FILE *file = fdopen(descriptor, "wb");
    const bool written = file && fwrite(&checksum, sizeof checksum, 1, file) == 1 && fwrite(binary, size, 1, file) == 1;
    const bool closed = (file ? fclose(file) : close(descriptor)) == 0;
    if (!written || !closed || rename(temporary, path) != 0)
        unlink(temporary);
}

// PoCL does most of its compiling when asked for the binary. No file is open meanwhile, for a signal to leave behind.
void cutout_cache_store(const shared_device *device, uint64_t key, cl_program program) {
    if (!*device->cache_directory || !cutout_make_folders(device->cache_directory))
        return;
    size_t size = 0;
    unsigned char *binary = binary_of(program, &size);
    if (binary)
        write_entry(device, key, binary, size);
    free(binary);
}
