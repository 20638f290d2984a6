// Pixels as callers have them: in any layout, or on their own OpenCL context, queue and buffers.
#include "library/scene.h"
#include "support/support.h"

#include <cutout/opencl.h>

static canvas usual_result(cutout_context *context, cutout_format format) {
    canvas pixels, result = {0};
    const cutout_image scene = paint_scene(&pixels, format), view = view_of(&result, CUTOUT_RGBA);
    assert_ok(cut_out_scene(context, &scene, &view, &test_error));
    assert_true(shows_the_ball(&result));
    return result;
}

static void every_order_of_channels_gives_the_same_cutout(void **state) {
    const canvas expected = usual_result(*state, CUTOUT_RGB);
    for (cutout_format format = CUTOUT_BGR; format <= CUTOUT_BGRA; format++) {
        const canvas result = usual_result(*state, format);
        assert_memory_equal(&result, &expected, sizeof result);
    }
}

typedef struct own_objects {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} own_objects;

// On the same device as the engine's context.
static own_objects open_own(const cutout_context *engine, cl_command_queue_properties properties) {
    own_objects own = {0};
    clGetCommandQueueInfo(cutout_context_queue(engine), CL_QUEUE_DEVICE, sizeof(cl_device_id), &own.device, NULL);
    own.context = clCreateContext(NULL, 1, &own.device, NULL, NULL, NULL);
    own.queue = clCreateCommandQueue(own.context, own.device, properties, NULL);
    assert_non_null(own.queue);
    return own;
}

static void close_own(own_objects own) {
    assert_int_equal(clReleaseCommandQueue(own.queue), CL_SUCCESS);
    assert_int_equal(clReleaseContext(own.context), CL_SUCCESS);
}

static cutout_image on_device(cutout_image image, cutout_context *context, cl_mem memory) {
    image.pixels = NULL;
    image.buffer = cutout_buffer_adopt(context, memory);
    return image;
}

static void the_callers_queue_and_buffers_give_the_same_cutout(void **state) {
    const canvas expected = usual_result(*state, CUTOUT_BGR);
    canvas pixels = {0}, result = {0};
    const cutout_image painted = paint_scene(&pixels, CUTOUT_BGR);
    const own_objects own = open_own(*state, 0);
    cl_mem in = clCreateBuffer(own.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof pixels, &pixels, NULL);
    cl_mem out = clCreateBuffer(own.context, CL_MEM_COPY_HOST_PTR, sizeof result, &result, NULL);

    cutout_context *context = NULL;
    assert_ok(cutout_context_adopt(own.queue, NULL, &context, &test_error));
    assert_ptr_equal(cutout_context_queue(context), own.queue);
    const cutout_image scene = on_device(painted, context, in);
    const cutout_image view = on_device(view_of(&result, CUTOUT_RGBA), context, out);
    assert_ok(cut_out_scene(context, &scene, &view, &test_error));
    assert_refused(cut_out_scene(*state, &scene, &view, &test_error), CUTOUT_ERROR_ARGUMENT, "of this context");
    cutout_image too_tall = scene;
    too_tall.height += 2;
    assert_refused(cut_out_scene(context, &too_tall, &view, &test_error), CUTOUT_ERROR_ARGUMENT, "outside a buffer");
    cutout_buffer_destroy(scene.buffer);
    cutout_buffer_destroy(view.buffer);
    cutout_context_destroy(context);

    // The caller's objects outlive the engine's.
    assert_int_equal(clEnqueueReadBuffer(own.queue, out, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL),
                     CL_SUCCESS);
    assert_memory_equal(&result, &expected, sizeof result);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    close_own(own);
}

static void unsuitable_objects_are_refused(void **state) {
    const own_objects own = open_own(*state, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cutout_context *context = NULL;
    assert_refused(cutout_context_adopt(own.queue, NULL, &context, &test_error), CUTOUT_ERROR_ARGUMENT, "in order");
    assert_refused(cutout_context_adopt(NULL, NULL, &context, &test_error), CUTOUT_ERROR_ARGUMENT, "queue");
    cl_mem foreign = clCreateBuffer(own.context, 0, 16, NULL, NULL);
    assert_null(cutout_buffer_adopt(*state, foreign));
    assert_refused(cutout_context_wait(*state, &test_error), CUTOUT_ERROR_ARGUMENT, "does not belong");
    clReleaseMemObject(foreign);
    close_own(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_order_of_channels_gives_the_same_cutout),
        cmocka_unit_test(the_callers_queue_and_buffers_give_the_same_cutout),
        cmocka_unit_test(unsuitable_objects_are_refused),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
