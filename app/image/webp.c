// WebP, through libwebp. Of an animation, the first frame is read.
#include "image/codec.h"

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <string.h>

enum { LOSSY = 1 }; // of WebPBitstreamFeatures.format

static void read_description(const WebPDemuxer *container, decoding *job) {
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(container, "ICCP", 1, &found))
        bytes_append(&job->picture.space.profile, found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    if (WebPDemuxGetChunk(container, "EXIF", 1, &found))
        exif_read(job, found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
}

static bool read_frame(const WebPIterator *frame, decoding *job) {
    if (!decoding_allocate(job, CUTOUT_RGBA, false))
        return false;
    const cutout_image *image = &job->picture.image;
    const size_t size = 4 * pixel_count(image);
    const size_t corner = 4 * ((size_t)frame->y_offset * image->width + frame->x_offset);
    if (frame->width != image->width || frame->height != image->height)
        memset(image->pixels, 0, size);
    WebPBitstreamFeatures features;
    job->lossy = WebPGetFeatures(frame->fragment.bytes, frame->fragment.size, &features) == VP8_STATUS_OK &&
                 features.format == LOSSY;
    return WebPDecodeRGBAInto(frame->fragment.bytes, frame->fragment.size, (uint8_t *)image->pixels + corner,
                              size - corner, 4 * image->width) ||
           decoding_fail(job, "its pixels are damaged");
}

static bool read_container(const WebPDemuxer *container, decoding *job) {
    if (!decoding_accept_size(job, WebPDemuxGetI(container, WEBP_FF_CANVAS_WIDTH),
                              WebPDemuxGetI(container, WEBP_FF_CANVAS_HEIGHT)))
        return false;
    read_description(container, job);
    if (job->header_only)
        return true;
    WebPIterator frame;
    const bool decoded =
        WebPDemuxGetFrame(container, 1, &frame) ? read_frame(&frame, job) : decoding_fail(job, "it has no picture");
    WebPDemuxReleaseIterator(&frame);
    return decoded;
}

bool decode_webp(decoding *job) {
    WebPDemuxState state;
    WebPDemuxer *container = WebPDemuxPartial(&(WebPData){job->file->data, job->file->size}, &state);
    const bool decoded = state == WEBP_DEMUX_PARSE_ERROR          ? decoding_fail(job, "it is damaged")
                         : state != WEBP_DEMUX_DONE || !container ? decoding_truncated(job)
                                                                  : read_container(container, job);
    WebPDemuxDelete(container);
    return decoded;
}

static bool import_pixels(WebPPicture *frame, const cutout_image *image) {
    frame->use_argb = 1;
    frame->width = image->width;
    frame->height = image->height;
    if (image->format != CUTOUT_GREY)
        return WebPPictureImportRGBA(frame, image->pixels, image->stride ? (int)image->stride : 4 * image->width);
    if (!WebPPictureAlloc(frame))
        return false;
    for (int y = 0; y < image->height; y++) {
        const unsigned char *row = cutout_image_row(image, y);
        for (int x = 0; x < image->width; x++)
            frame->argb[(size_t)y * frame->argb_stride + x] = 0xff000000U | 0x010101U * row[x];
    }
    return true;
}

// Masks and mattes are always lossless.
static bool compress(const encoder *job, WebPMemoryWriter *stream) {
    WebPConfig settings;
    WebPPicture frame;
    if (!WebPConfigInit(&settings) || !WebPPictureInit(&frame))
        return false;
    if (job->quality && job->picture->image.format != CUTOUT_GREY) {
        settings.quality = (float)job->quality;
        settings.method = 2; // with the next, twice as fast as the defaults for 3% more bytes
        settings.alpha_filtering = 0;
        settings.thread_level = 1; // alpha beside the colours
    } else {
        WebPConfigLosslessPreset(&settings, 1);
        settings.exact = 1;
    }
    frame.writer = WebPMemoryWrite;
    frame.custom_ptr = stream;
    const bool compressed = import_pixels(&frame, &job->picture->image) && WebPEncode(&settings, &frame);
    WebPPictureFree(&frame);
    return compressed;
}

static bool add_chunk(WebPMux *container, const char *name, const byte_array *content) {
    return !content->size ||
           WebPMuxSetChunk(container, name, &(WebPData){content->data, content->size}, 0) == WEBP_MUX_OK;
}

static bool wrap(const encoder *job, const WebPMemoryWriter *stream) {
    const resolution dots = job->picture->resolution;
    byte_array exif = {0};
    WebPData whole = {0};
    WebPMux *container = WebPMuxCreate(&(WebPData){stream->mem, stream->size}, 0);
    const bool wrapped = container && (dots.x == 0 || dots.ratio_only || exif_of_resolution(dots, &exif)) &&
                         add_chunk(container, "ICCP", job->profile) && add_chunk(container, "EXIF", &exif) &&
                         WebPMuxAssemble(container, &whole) == WEBP_MUX_OK &&
                         bytes_append(job->file, whole.bytes, whole.size);
    WebPDataClear(&whole);
    WebPMuxDelete(container);
    bytes_free(&exif);
    return wrapped;
}

bool encode_webp(encoder *job) {
    WebPMemoryWriter stream;
    WebPMemoryWriterInit(&stream);
    const bool encoded = compress(job, &stream) && wrap(job, &stream);
    WebPMemoryWriterClear(&stream);
    return encoded || app_fail(job->error, APP_CANNOT_WRITE, "cannot encode WebP: the picture is too large for it");
}
