#include "project/project.h"

#include <stdlib.h>
#include <string.h>

struct stored {
    struct stored *older;
    max_align_t content[];
};

static void *store_copy(project_store *store, const void *data, size_t size) {
    struct stored *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    block->older = store->newest;
    store->newest = block;
    return size ? memcpy(block->content, data, size) : block->content;
}

const char *store_text(project_store *store, const char *text) {
    return store_copy(store, text, strlen(text) + 1);
}

const mark *store_mark(project_store *store, const mark *draft) {
    mark linked = *draft;
    linked.position = draft->previous ? draft->previous->position + 1 : 1;
    linked.pairs = store_copy(store, draft->pairs, draft->count * sizeof *draft->pairs);
    return linked.pairs ? store_copy(store, &linked, sizeof linked) : NULL;
}

bool store_json(project_store *store, json_t *document) {
    if (!store->documents)
        store->documents = json_array();
    return json_array_append_new(store->documents, document) == 0;
}

void store_free(project_store *store) {
    while (store->newest) {
        struct stored *block = store->newest;
        store->newest = block->older;
        free(block);
    }
    json_decref(store->documents);
    store->documents = NULL;
}
