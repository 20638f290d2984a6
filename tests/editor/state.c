// The history, the tools and the view, which need no device.
#include "editor/document.h"
#include "editor/gesture.h"
#include "editor/view.h"
#include "support/support.h"

static int grow_of(const document *edited) {
    return document_present(edited)->state.options.grow;
}

static void edit(document *edited, int grow, bool merge) {
    assert_true(document_edit(edited, &(project){.options.grow = grow}, merge, NULL));
}

static void undo_and_redo_have_no_limit(void **state) {
    (void)state;
    enum { EDITS = 20000 };
    document *edited = document_create(&(project){0});
    for (int i = 1; i <= EDITS; i++)
        edit(edited, i, false);
    for (int i = EDITS; i > 0; i--, document_step(edited, -1))
        assert_int_equal(grow_of(edited), i);
    assert_false(document_can_step(edited, -1) || document_is_unsaved(edited));
    for (int i = 0; i <= EDITS; i++, document_step(edited, 1))
        assert_int_equal(grow_of(edited), i);
    assert_int_equal(grow_of(edited), EDITS);
    document_destroy(edited);
}

static void a_drag_is_one_step_and_an_edit_ends_redoing(void **state) {
    (void)state;
    document *edited = document_create(&(project){0});
    edit(edited, 1, false);
    edit(edited, 2, true);
    edited->saved = document_present(edited)->number;
    document_step(edited, -1);
    assert_int_equal(grow_of(edited), 0);
    assert_true(document_is_unsaved(edited));
    edit(edited, 3, false);
    assert_true(document_is_unsaved(edited));
    assert_false(document_can_step(edited, 1));
    document_destroy(edited);
}

static bool use(tool used, const mark_pair *points, int count, project_store *store, project *edited) {
    gesture drawing = {0};
    gesture_begin(&drawing, used, 4, edited->marks, points[0]);
    for (int i = 1; i < count; i++)
        gesture_extend(&drawing, points[i]);
    const bool changed = gesture_apply(&drawing, store, edited);
    gesture_end(&drawing);
    return changed;
}

static void boxes_and_lassos_replace_each_other_and_slips_do_nothing(void **state) {
    (void)state;
    const mark_pair path[] = {{{90, 30}}, {{200, 200}}, {{20, -5}}}, slip[] = {{{5, 5}}, {{7, 40}}},
                    far[] = {{{-9, 0}}};
    project_store store = {0};
    project edited = {.width = 100, .height = 50};
    assert_false(use(TOOL_BOX, slip, 2, &store, &edited) || use(TOOL_KEEP, far, 1, &store, &edited));
    assert_true(use(TOOL_KEEP, slip, 1, &store, &edited) && use(TOOL_BOX, path, 3, &store, &edited));
    assert_memory_equal(&edited.options.box, (&(cutout_box){20, 0, 71, 31}), sizeof(cutout_box));
    assert_true(use(TOOL_LASSO, path, 3, &store, &edited));
    assert_true(marks_lasso(edited.marks) && !edited.options.box.width);
    assert_true(use(TOOL_BOX, path, 2, &store, &edited));
    assert_true(!marks_lasso(edited.marks) && edited.options.box.width == 10 && marks_find(edited.marks, MARK_KEEP));
    store_free(&store);
}

static void zooming_keeps_its_point_and_panning_keeps_the_photo_in_sight(void **state) {
    (void)state;
    const cutout_box photo = {0, 0, 4000, 3000}, canvas = {0, 0, 900, 700};
    view seen = {0};
    view_set_extent(&seen, photo);
    view_resize(&seen, canvas.width, canvas.height);
    const cutout_box fitted = view_box(&seen, photo);
    assert_near(2 * fitted.x + fitted.width, canvas.width, 2);
    assert_in_range(fitted.width, 800, canvas.width);
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        view_fit(&seen);
        const double x = 200 + 500 * next_uniform(&seed), y = 200 + 300 * next_uniform(&seed);
        const mark_pair before = view_pixel(&seen, x, y);
        view_zoom(&seen, 1 + 20 * next_uniform(&seed), x, y);
        assert_near(view_pixel(&seen, x, y).x, before.x, 1);
        assert_near(view_pixel(&seen, x, y).y, before.y, 1);
        view_pan(&seen, 1e5 * next_normal(&seed), 1e5 * next_normal(&seed));
        const cutout_box visible = box_intersection(view_box(&seen, photo), canvas);
        assert_true(visible.width > 100 && visible.height > 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_and_redo_have_no_limit),
        cmocka_unit_test(a_drag_is_one_step_and_an_edit_ends_redoing),
        cmocka_unit_test(boxes_and_lassos_replace_each_other_and_slips_do_nothing),
        cmocka_unit_test(zooming_keeps_its_point_and_panning_keeps_the_photo_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
