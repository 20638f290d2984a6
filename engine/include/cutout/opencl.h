// For callers with OpenCL objects of their own. cutout.h leaves this header out.
#ifndef CUTOUT_OPENCL_H
#define CUTOUT_OPENCL_H

#include <cutout/buffer.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

// A context that works on the caller's in-order queue, and so on its OpenCL context and device. The queue is retained.
// `settings` may be null; its `device` is ignored.
cutout_status cutout_context_adopt(cl_command_queue queue, const cutout_context_settings *settings,
                                   cutout_context **context, cutout_error *error);

// Wraps and retains a buffer or image of the same OpenCL context. Returns null on failure.
cutout_buffer *cutout_buffer_adopt(cutout_context *context, cl_mem memory);

// The objects underneath; not retained.
cl_command_queue cutout_context_queue(const cutout_context *context);
cl_mem cutout_buffer_memory(const cutout_buffer *buffer);

#ifdef __cplusplus
}
#endif
#endif
