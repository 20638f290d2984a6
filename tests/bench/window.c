// Replays a user through the window's own editor, worker and scene, with no display: bench-window PART PATH [OPTION...]
//
// The part `cold` opens a photo, and `cold-floor` does the same work without the editor. `warm` takes a folder of
// copies of a photo, and its --box. It measures each step once for every copy after the second. A step's clock stops
// when the canvas's pixels show its outcome. The options are those of `cutout gui`.
#include "bench/window/floor.h"
#include "cli/arguments.h"
#include "editor/waiting.h"
#include "job/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CANVAS_WIDTH = 972, // as in the window at its usual size
    CANVAS_HEIGHT = 684,
    BRUSH = 20,
    STROKE_POINTS = 10,
    STROKE_STEP = 4,
    EVENT_MICROSECONDS = 10000, // so a stroke takes a tenth of a second
};
static const double golden_angle = 2.39996;

typedef struct replay {
    editor editor;
    scene scene;
    floor_job floor;
    cutout_box box;
    int strokes;
    int round, rounds; // round 0 warms up, and is not reported
    double full_seconds;
} replay;

static void report(const replay *run, const char *step, const char *kind, double seconds) {
    if (run->round > 0)
        printf("{\"step\": \"%s\", \"kind\": \"%s\", \"seconds\": %.6g}\n", step, kind, seconds);
}

static double compose(replay *run) {
    editor *work = &run->editor;
    const double start = seconds_now();
    const scene_settings settings = {.view = work->view,
                                     .mode = work->mode,
                                     .unit = 1,
                                     .marks = editor_state(work)->marks,
                                     .stroke = work->gesture.active ? &work->gesture.draft : NULL};
    scene_update(&run->scene, &work->pictures, &settings, &(cutout_box){0}, &work->problem);
    failure = work->problem;
    require(!failure.message[0]);
    return seconds_now() - start;
}

static double show(replay *run, void (*wait)(editor *self), double start) {
    wait(&run->editor);
    compose(run);
    return seconds_now() - start;
}

// The user's actions. Each returns the time at which its clock starts.

static double release(replay *run) {
    const double start = seconds_now();
    editor_release(&run->editor, true);
    return start;
}

static double draw_box(replay *run) {
    const cutout_box box = view_box(&run->editor.view, run->box);
    editor_press(&run->editor, TOOL_BOX, BRUSH, box.x + STROKE_STEP * (run->round % 2), box.y);
    editor_drag(&run->editor, box.x + box.width, box.y + box.height);
    return release(run);
}

// Strokes keep and remove in turn. They go round the box's middle, and start where their ray leaves the subject.
static double draw_stroke(replay *run) {
    editor *work = &run->editor;
    const cutout_box box = view_box(&work->view, run->box);
    const cutout_image *cover = &run->scene.planes[PLANE_COVER].image;
    const double dx = cos(golden_angle * run->strokes), dy = sin(golden_angle * run->strokes);
    double x = box.x + box.width / 2.0, y = box.y + box.height / 2.0;
    for (int step = 0; step < CANVAS_HEIGHT / 2 - BRUSH && cutout_image_row(cover, (int)y)[(int)x] > 127; step++) {
        x = fmin(fmax(x + dx, 0), CANVAS_WIDTH - 1);
        y = fmin(fmax(y + dy, 0), CANVAS_HEIGHT - 1);
    }
    editor_press(work, run->strokes++ % 2 ? TOOL_KEEP : TOOL_REMOVE, BRUSH, x, y);
    for (int i = 1; i <= STROKE_POINTS; i++) {
        editor_drag(work, x - STROKE_STEP * i * dy, y + STROKE_STEP * i * dx);
        report(run, "Canvas update while brushing", "window", compose(run));
        usleep(EVENT_MICROSECONDS);
    }
    return release(run);
}

// The rounds spread their second stroke over the time that the first takes to reach the full resolution.
static double interrupt_stroke(replay *run) {
    show(run, wait_for_preview, draw_stroke(run));
    usleep((useconds_t)(1e6 * run->full_seconds * run->round / (run->rounds + 1)));
    return draw_stroke(run);
}

static double undo(replay *run) {
    const double start = seconds_now();
    editor_step(&run->editor, -1);
    return start;
}

static double show_cutout(replay *run) {
    show(run, wait_until_done, draw_stroke(run));
    const double start = seconds_now();
    editor_set_mode(&run->editor, VIEW_CHECKERBOARD);
    return start;
}

static double save(replay *run) {
    show(run, wait_until_done, draw_stroke(run));
    const double start = seconds_now();
    editor_save(&run->editor, SAVE_CUTOUT, editor_suggest_path(&run->editor, SAVE_CUTOUT));
    return start;
}

static double set_option(replay *run, const char *name, const char *even, const char *odd) {
    const double start = seconds_now();
    editor_set_option(&run->editor, name, run->round % 2 ? odd : even, false);
    return start;
}

static double feather(replay *run) {
    return set_option(run, "feather", "3", "4");
}

static double move_handle(replay *run) {
    return set_option(run, "thresholds", "-0.5,0.5", "-0.4,0.5");
}

static double refine(replay *run) {
    show(run, wait_until_done, move_handle(run));
    const double start = seconds_now();
    editor_free_thresholds(&run->editor, true);
    return start;
}

static double go_to_next(replay *run) {
    editor_discard(&run->editor);
    const double start = seconds_now();
    editor_go_to(&run->editor, run->editor.album_position + 1);
    return start;
}

typedef struct step {
    const char *name;
    double (*act)(replay *run);
    void (*wait)(editor *self);
    double (*floor)(floor_job *self, const project *state);
} step;

static const step steps[] = {
    {"Box to preview", draw_box, wait_for_preview, floor_preview},
    {"Stroke to preview", draw_stroke, wait_for_preview, floor_preview},
    {"Stroke to preview, interrupting the last", interrupt_stroke, wait_for_preview, floor_preview},
    {"Undo to preview", undo, wait_for_preview, floor_preview},
    {"Stroke to full resolution and alpha", draw_stroke, wait_until_done, floor_full},
    {"Checker view to finished cutout", show_cutout, wait_until_done, floor_cutout},
    {"Ctrl+S to file", save, wait_until_done, floor_save},
    {"Feather to full resolution", feather, wait_until_done, floor_finish},
    {"Threshold handle to preview", move_handle, wait_for_preview, floor_preview},
    {"Refine to preview", refine, wait_for_preview, floor_preview},
    {"Next photo to preview", go_to_next, wait_for_preview, floor_next_photo},
};

static void report_solving(replay *run, double floor_seconds) {
    cutout_timing stages[CUTOUT_MAX_TIMINGS];
    const int count = cutout_context_take_timings(run->floor.context, stages);
    for (int i = 0; i < count; i++)
        report(run, stages[i].stage, "stage", stages[i].seconds);
    report(run, "Solving a stroke's preview", "window", run->editor.solving_seconds);
    report(run, "Solving a stroke's preview", "floor", floor_seconds);
}

static void measure_step(replay *run, const step *each) {
    const double start = each->act(run);
    report(run, each->name, "window", show(run, each->wait, start));
    run->full_seconds = show(run, wait_until_done, start);
    editor_set_mode(&run->editor, VIEW_OVERLAY);
    cutout_context_take_timings(run->floor.context, (cutout_timing[CUTOUT_MAX_TIMINGS]){0});
    const double floor_seconds = each->floor(&run->floor, editor_state(&run->editor));
    report(run, each->name, "floor", floor_seconds);
    if (each->act == draw_stroke && each->wait == wait_for_preview)
        report_solving(run, floor_seconds);
}

// The floor copies as many pixels as the canvas has.
static void measure_composing(replay *run, const char *name, int density) {
    view *seen = &run->editor.view;
    view_resize(seen, density * CANVAS_WIDTH, density * CANVAS_HEIGHT);
    view_fit(seen);
    picture copy = {0};
    for (run->round = 0; run->round <= run->rounds; run->round++) {
        view_zoom(seen, seen->photo.scale * 1.25, seen->width / 2.0, seen->height / 2.0);
        report(run, name, "window", compose(run));
        const picture *output = &run->scene.planes[PLANE_OUTPUT];
        require(copy.image.pixels || picture_copy_pixels(output, &copy, &failure));
        const double start = seconds_now();
        memcpy(copy.image.pixels, output->image.pixels, sizeof(uint32_t) * (size_t)seen->width * (size_t)seen->height);
        report(run, name, "floor", seconds_now() - start);
    }
    picture_free(&copy);
}

static void open_editor(replay *run, const options *general, const char *path) {
    require(editor_start(&run->editor, general, waiting_bell, &failure));
    view_resize(&run->editor.view, CANVAS_WIDTH, CANVAS_HEIGHT);
    const bool opened = editor_open(&run->editor, path);
    failure = run->editor.problem;
    require(opened);
}

static void warm(replay *run, const options *general, const char *folder) {
    open_editor(run, general, folder);
    show(run, wait_until_done, 0);
    run->box = general->box;
    run->rounds = run->editor.album.count - 2;
    floor_open_device(&run->floor, general);
    floor_next_photo(&run->floor, editor_state(&run->editor));
    printf("{\"device\": \"%s\"}\n", cutout_context_device(run->floor.context)->name);
    for (const step *each = steps; each < steps + sizeof steps / sizeof *steps; each++)
        for (run->round = 0; run->round <= run->rounds; run->round++)
            measure_step(run, each);
    measure_composing(run, "Canvas composed anew", 1);
    measure_composing(run, "Canvas composed anew, at twice the density", 2);
}

static const char photo_shown[] = "Start to photo", cut_shown[] = "Start to automatic cut";

static void cold(replay *run, const options *general, const char *photo) {
    const double start = seconds_now();
    open_editor(run, general, photo);
    report(run, photo_shown, "window", show(run, wait_for_photo, start));
    report(run, cut_shown, "window", show(run, wait_for_preview, start));
}

static void cold_floor(replay *run, const options *general, const char *photo) {
    const project state = {.photo = photo, .options = *general};
    const double start = seconds_now();
    report(run, photo_shown, "floor", floor_decode(&run->floor, &state));
    floor_open_device(&run->floor, general);
    floor_first_preview(&run->floor, &state);
    report(run, cut_shown, "floor", seconds_now() - start);
}

int main(int count, char **arguments) {
    static replay run = {.round = 1};
    cutout_prepare_process();
    const command like_gui = {"gui", "PART PATH", .bit = FOR_GUI, .least_operands = 2, .most_operands = 2};
    invocation call;
    require(parse_arguments(&like_gui, count, arguments, &call, &failure));
    require(isolate_recovery() || app_fail(&failure, APP_CANNOT_WRITE, "cannot make a temporary folder"));
    call.options.device = getenv("CUTOUT_BENCH_DEVICE");
    const char *part = call.operands[0], *path = call.operands[1];
    if (strcmp(part, "warm") == 0)
        warm(&run, &call.options, path);
    else if (strcmp(part, "cold") == 0)
        cold(&run, &call.options, path);
    else
        cold_floor(&run, &call.options, path);
    editor_stop(&run.editor);
    scene_free(&run.scene);
    floor_free(&run.floor);
    return EXIT_SUCCESS;
}
