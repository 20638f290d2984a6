// The set of a run's inputs: a hash table with open addressing, at most half full.
#include "base/file.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file_identity {
    uint64_t device, inode;
    bool used;
} file_identity;

static file_identity identify(const char *path) {
    struct stat about;
    if (!path || (file_is_standard(path) ? fstat(STDIN_FILENO, &about) : stat(path, &about)) != 0)
        return (file_identity){0};
    return (file_identity){about.st_dev, about.st_ino, true};
}

// The file's slot, or the free one where it belongs.
static file_identity *slot_of(const input_set *inputs, file_identity file) {
    for (size_t at = (file.inode * 0x9e3779b97f4a7c15) >> 32;; at++) {
        file_identity *slot = &inputs->slots[at % inputs->capacity];
        if (!slot->used || (slot->device == file.device && slot->inode == file.inode))
            return slot;
    }
}

static bool grow(input_set *inputs) {
    input_set grown = {.count = inputs->count, .capacity = 2 * inputs->capacity + 16};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < inputs->capacity; i++)
        if (inputs->slots[i].used)
            *slot_of(&grown, inputs->slots[i]) = inputs->slots[i];
    free(inputs->slots);
    *inputs = grown;
    return true;
}

bool input_set_add(input_set *inputs, const char *path, app_error *error) {
    const file_identity file = identify(path);
    if (!file.used)
        return true;
    if (2 * inputs->count >= inputs->capacity && !grow(inputs))
        return app_fail_memory(error);
    file_identity *slot = slot_of(inputs, file);
    inputs->count += !slot->used;
    *slot = file;
    return true;
}

bool input_set_contains(const input_set *inputs, const char *path) {
    const file_identity file = identify(path);
    return file.used && inputs->count && slot_of(inputs, file)->used;
}

void input_set_free(input_set *inputs) {
    free(inputs->slots);
    *inputs = (input_set){0};
}
