// Projects, and painting the marks that they hold.
#include "fuzz.h"

#include "project/paint.h"
#include "project/project.h"

enum { SIDE = 48 };

void fuzz(const byte_array *file) {
    project_store store = {0};
    project parsed;
    if (accepted(project_parse(file, "a.cutout", &store, &parsed, &fuzz_error))) {
        unsigned char labels[SIDE * SIDE], edges[SIDE * SIDE];
        const paint_target target = {.labels = {labels, SIDE, SIDE, 0, CUTOUT_GREY},
                                     .edges = {edges, SIDE, SIDE, 0, CUTOUT_GREY},
                                     .photo = {.scale = file->size % 2 ? 1 : (double)SIDE / parsed.width},
                                     .clip = {0, 0, SIDE, SIDE}};
        paint_clear(&target);
        require(paint_marks(&target, parsed.marks, &fuzz_error));
    }
    store_free(&store);
}
