// Each pixel's NLL under every mixture, for 3 dimensions or 5.
#include "compute/pixels.cl"
#include "gmm/density.cl"
#include "gmm/partial.cl"

kernel void gmm_score_pixels(PIXEL_SOURCE pixels, int width, int pixel_stride, float xy_scale,
                             global const gmm_model *models, int count, int dims, global float *scores, ulong offset,
                             ulong step, int stride) {
    const int y = get_global_id(1);
    scores += offset + (size_t)y * stride;
    FOR_EACH_VECTOR (x, width) {
#if PIXELS_IN_IMAGE
        const uintv colours = read_pixels(pixels, pixel_stride, x, y);
#else
        const uintv colours = load_up_to(pixels + (size_t)y * pixel_stride + x, width - x);
#endif
        const floatv point[] = {channel_of(colours, 0), channel_of(colours, 1), channel_of(colours, 2),
                                convert_floatv(x + lane_numbers()) * xy_scale, (floatv)(y * xy_scale)};
        for (int m = 0; m < count; m++) {
            const floatv nll =
                dims == GMM_RGB ? gmm_nll(models + m, point, GMM_RGB) : gmm_nll(models + m, point, GMM_RGB_XY);
            store_up_to(nll, scores + m * step + x, width - x);
        }
    }
}
