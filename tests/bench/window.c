// Replays strokes through the window's own editor, worker and scene, with no display: bench-window DATA
//
// Each photo of DATA/large gets its box, and then strokes across the subject's edge that keep and remove in turn. The
// clock runs from the release of the button until the canvas's pixels show the preview.
#include "base/names.h"
#include "editor/waiting.h"
#include "image/hint.h"
#include "job/device.h"
#include "job/record.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CANVAS_WIDTH = 972, // as in the window at its usual size
    CANVAS_HEIGHT = 684,
    BRUSH = 20,
    STROKE_POINTS = 10,
    STROKES = 10,
    EVENT_MICROSECONDS = 10000, // so a stroke takes a tenth of a second
};

typedef enum figure { SOLVING, PREVIEW, HURRIED_PREVIEW, FULL, BRUSHING, COMPOSING, FIGURES } figure;

static const char *const figure_names[FIGURES] = {
    "solving the preview",
    "end of stroke to preview",
    "the same, interrupting the full resolution",
    "end of stroke to full resolution and alpha",
    "canvas update while brushing",
    "canvas composed anew after a pan or zoom",
};

typedef struct replay {
    editor editor;
    scene scene;
    int strokes;
    double seconds[FIGURES][STROKES];
} replay;

static void require(bool done, const app_error *error) {
    if (done)
        return;
    fprintf(stderr, "bench-window: %s\n", error->message);
    exit(1);
}

static double compose(replay *run) {
    editor *work = &run->editor;
    const double start = seconds_now();
    const scene_settings settings = {.view = work->view,
                                     .unit = 1,
                                     .marks = editor_state(work)->marks,
                                     .stroke = work->gesture.active ? &work->gesture.draft : NULL};
    scene_update(&run->scene, &work->pictures, &settings, &(cutout_box){0}, &work->problem);
    require(!work->problem.message[0], &work->problem);
    return seconds_now() - start;
}

static cutout_box box_of_trimap(const char *path, const project *state) {
    picture trimap;
    app_error error;
    require(trimap_read(path, NULL, state->width, state->height, &trimap, &error), &error);
    cutout_box box = {0};
    for (int y = 0; y < state->height; y++)
        for (int x = 0; x < state->width; x++)
            if (cutout_image_row(&trimap.image, y)[x])
                box = box_union(box, (cutout_box){x, y, 1, 1});
    picture_free(&trimap);
    return box;
}

// Successive strokes go round the box's middle by the golden angle, and start where that ray leaves the subject.
static double draw_stroke(replay *run) {
    editor *work = &run->editor;
    const cutout_box box = view_box(&work->view, editor_state(work)->options.box);
    const cutout_image *cover = &run->scene.planes[PLANE_COVER].image;
    const double angle = 2.39996 * run->strokes, dx = cos(angle), dy = sin(angle);
    const bool keeps = run->strokes++ % 2;
    double x = box.x + box.width / 2.0, y = box.y + box.height / 2.0, brushing = 0;
    for (int step = 0; step < CANVAS_HEIGHT / 2 - BRUSH && cutout_image_row(cover, (int)y)[(int)x] > 127; step++) {
        x = fmin(fmax(x + dx, 0), CANVAS_WIDTH - 1);
        y = fmin(fmax(y + dy, 0), CANVAS_HEIGHT - 1);
    }
    editor_press(work, keeps ? TOOL_KEEP : TOOL_REMOVE, BRUSH, x, y);
    for (int i = 1; i <= STROKE_POINTS; i++) {
        editor_drag(work, x - 4 * i * dy, y + 4 * i * dx);
        brushing = compose(run);
        usleep(EVENT_MICROSECONDS);
    }
    return brushing;
}

static double release_and_preview(replay *run) {
    const double start = seconds_now();
    editor_release(&run->editor, true);
    wait_for_preview(&run->editor);
    compose(run);
    return seconds_now() - start;
}

static void replay_strokes(replay *run) {
    editor *work = &run->editor;
    for (int i = 0; i < STROKES; i++) {
        run->seconds[BRUSHING][i] = draw_stroke(run);
        const double start = seconds_now();
        run->seconds[PREVIEW][i] = release_and_preview(run);
        run->seconds[SOLVING][i] = work->solving_seconds;
        wait_until_done(work);
        compose(run);
        run->seconds[FULL][i] = seconds_now() - start;
    }
    for (int i = -1; i < STROKES; i++) {
        usleep((useconds_t)(1e6 * run->seconds[FULL][0] * (i + 1) / (STROKES + 2)));
        draw_stroke(run);
        run->seconds[HURRIED_PREVIEW][i < 0 ? 0 : i] = release_and_preview(run);
    }
    wait_until_done(work);
    for (int i = 0; i < STROKES; i++) {
        view_zoom(&work->view, work->view.photo.scale * 1.25, CANVAS_WIDTH / 2.0, CANVAS_HEIGHT / 2.0);
        run->seconds[COMPOSING][i] = compose(run);
    }
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure_photo(replay *run, const char *photo, const char *box) {
    editor *work = &run->editor;
    require(editor_open(work, photo), &work->problem);
    project state = *editor_state(work);
    state.options.box = box_of_trimap(box, &state);
    editor_edit(work, &state, false);
    for (int warming = 0; warming < 2; warming++) {
        wait_until_done(work);
        compose(run);
        draw_stroke(run);
        editor_release(work, true);
    }
    wait_until_done(work);
    replay_strokes(run);
    editor_discard(work);
    for (figure each = 0; each < FIGURES; each++) {
        qsort(run->seconds[each], STROKES, sizeof(double), compare_seconds);
        printf("| %s, %.1f MP | %s | %.1f | %.1f |\n", path_base(photo), 1e-6 * state.width * state.height,
               figure_names[each], 1e3 * run->seconds[each][STROKES / 2], 1e3 * run->seconds[each][STROKES - 1]);
    }
}

int main(int count, char **arguments) {
    static replay run;
    app_error error = {.message = "usage: bench-window DATA"};
    require(count == 2 && isolate_recovery(), &error);
    cutout_prepare_process();
    options general = options_defaults();
    general.device = getenv("CUTOUT_BENCH_DEVICE");
    cutout_context *context = NULL;
    listing photos = {0}, boxes = {0};
    char *images = path_join(arguments[1], "large/images"), *hints = path_join(arguments[1], "large/box");
    require(listing_read(images, NULL, &photos, &error) && listing_read(hints, NULL, &boxes, &error) &&
                device_open(&general, &context, &error) && editor_start(&run.editor, &general, waiting_bell, &error),
            &error);
    printf("Device: %s\n\n| Photo | Step | Median, ms | Slowest, ms |\n|---|---|---|---|\n",
           cutout_context_device(context)->name);
    view_resize(&run.editor.view, CANVAS_WIDTH, CANVAS_HEIGHT);
    for (const listed_file *photo = photos.files; photo < photos.files + photos.count; photo++) {
        char *name = text_format("%.*s", path_stem_length(photo->relative), photo->relative);
        const char *box = listing_find(&boxes, name, "box", &error);
        require(box, &error);
        measure_photo(&run, photo->path, box);
        free(name);
    }
    editor_stop(&run.editor);
    scene_free(&run.scene);
    cutout_context_destroy(context);
    listing_free(&photos);
    listing_free(&boxes);
    free(images);
    free(hints);
    return 0;
}
