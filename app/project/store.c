#include "project/project.h"

#include <stdlib.h>
#include <string.h>

// A block that cannot be listed stays valid, and is never freed.
static void *keep(project_store *store, void *block) {
    bytes_append(&store->blocks, (const void *)&block, sizeof block);
    return block;
}

const char *store_text(project_store *store, char *text) {
    return keep(store, text);
}

const mark *store_mark(project_store *store, const mark *draft) {
    struct {
        mark linked;
        mark_pair pairs[];
    } *block = malloc(sizeof *block + draft->count * sizeof(mark_pair));
    if (!block)
        return NULL;
    block->linked = *draft;
    block->linked.position = draft->previous ? draft->previous->position + 1 : 1;
    block->linked.pairs = block->pairs;
    if (draft->count)
        memcpy(block->pairs, draft->pairs, draft->count * sizeof(mark_pair));
    return keep(store, block);
}

bool store_json(project_store *store, json_t *document) {
    if (!store->documents)
        store->documents = json_array();
    return json_array_append_new(store->documents, document) == 0;
}

void store_free(project_store *store) {
    void **blocks = (void **)store->blocks.data;
    for (size_t i = 0; i < store->blocks.size / sizeof(void *); i++)
        free(blocks[i]);
    bytes_free(&store->blocks);
    json_decref(store->documents);
    store->documents = NULL;
}
