// JPEG, through libjpeg-turbo.
#include "image/codec.h"

#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_QUALITY = 95, EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };
enum { UNIT_NONE, UNIT_INCH, UNIT_CENTIMETRE };

typedef struct trap {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    bool ran_out; // of file
    char message[JMSG_LENGTH_MAX];
} trap;

static void stop(j_common_ptr codec) {
    trap *errors = (trap *)codec->err;
    errors->manager.format_message(codec, errors->message);
    longjmp(errors->escape, 1);
}

// libjpeg only warns of lost data, and paints it grey. A missing end marker alone loses nothing.
static void judge_warning(j_common_ptr codec, int level) {
    const int code = level < 0 ? codec->err->msg_code : 0;
    ((trap *)codec->err)->ran_out |= code == JWRN_JPEG_EOF;
    if (code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_ARITH_BAD_CODE)
        stop(codec);
}

static struct jpeg_error_mgr *arm(trap *errors) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = stop;
    errors->manager.emit_message = judge_warning;
    return &errors->manager;
}

static void read_description(j_decompress_ptr codec, decoding *job) {
    JOCTET *profile;
    unsigned size;
    if (jpeg_read_icc_profile(codec, &profile, &size))
        job->picture.space.profile = (byte_array){profile, size, size, false};
    const bool unitless = codec->density_unit == UNIT_NONE;
    const double scale = codec->density_unit == UNIT_CENTIMETRE ? centimetres_per_inch : 1;
    if (codec->X_density && codec->Y_density && !(unitless && codec->X_density == codec->Y_density))
        job->picture.resolution = (resolution){codec->X_density * scale, codec->Y_density * scale, unitless};
    jpeg_saved_marker_ptr marker = codec->marker_list;
    while (marker && !(marker->marker == EXIF_MARKER && marker->data_length > 4 && !memcmp(marker->data, "Exif", 4)))
        marker = marker->next;
    if (marker)
        exif_read(job, marker->data, marker->data_length);
}

static bool read_pixels(j_decompress_ptr codec, const trap *errors, decoding *job) {
    const bool inks = codec->num_components == 4, grey = job->values_only && codec->num_components == 1;
    codec->out_color_space = inks ? JCS_CMYK : grey ? JCS_GRAYSCALE : JCS_EXT_RGBA;
    if (!decoding_allocate(job, grey ? CUTOUT_GREY : CUTOUT_RGBA, false))
        return false;
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height)
        jpeg_read_scanlines(codec, &(JSAMPROW){cutout_image_row(&job->picture.image, (int)codec->output_scanline)}, 1);
    if (errors->ran_out && (jpeg_has_multiple_scans(codec) || codec->arith_code)) // these can end with no warning
        return decoding_truncated(job);
    if (inks)
        inks_to_srgb(&job->picture, codec->saw_Adobe_marker);
    return true;
}

static bool read_file(j_decompress_ptr codec, trap *errors, decoding *job) {
    if (setjmp(errors->escape))
        return errors->ran_out ? decoding_truncated(job) : decoding_fail(job, errors->message);
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, job->file->data, job->file->size);
    jpeg_save_markers(codec, EXIF_MARKER, 0xffff);
    jpeg_save_markers(codec, ICC_MARKER, 0xffff);
    jpeg_read_header(codec, TRUE);
    read_description(codec, job);
    job->lossy = true;
    return decoding_accept_size(job, codec->image_width, codec->image_height) &&
           (job->header_only || read_pixels(codec, errors, job));
}

bool decode_jpeg(decoding *job) {
    trap errors = {0};
    struct jpeg_decompress_struct codec = {.err = arm(&errors)};
    const bool decoded = read_file(&codec, &errors, job);
    jpeg_destroy_decompress(&codec);
    return decoded;
}

// libjpeg writes straight into the spare room of the byte array in `client_data`.
static void offer_room(j_compress_ptr codec) {
    byte_array *file = codec->client_data;
    if (!bytes_reserve(file, 65536))
        ERREXIT1(codec, JERR_OUT_OF_MEMORY, 0);
    codec->dest->next_output_byte = file->data + file->size;
    codec->dest->free_in_buffer = file->capacity - file->size;
}

static boolean take_all_room(j_compress_ptr codec) {
    byte_array *file = codec->client_data;
    file->size = file->capacity;
    offer_room(codec);
    return TRUE;
}

static void take_used_room(j_compress_ptr codec) {
    byte_array *file = codec->client_data;
    file->size = file->capacity - codec->dest->free_in_buffer;
}

static void place_on_white(unsigned char *flat, const unsigned char *row, int width) {
    for (size_t at = 0; at < 4 * (size_t)width; at += 4)
        for (int c = 0; c < 3; c++)
            flat[at + c] = (unsigned char)(255 - ((255 - row[at + c]) * row[at + 3] + 127) / 255);
}

static void configure(j_compress_ptr codec, const encoder *job) {
    const cutout_image *image = &job->picture->image;
    codec->image_width = image->width;
    codec->image_height = image->height;
    codec->input_components = cutout_format_size(image->format);
    codec->in_color_space = image->format == CUTOUT_GREY ? JCS_GRAYSCALE : JCS_EXT_RGBX;
    jpeg_set_defaults(codec);
    const int quality = job->quality ? job->quality : DEFAULT_QUALITY;
    jpeg_set_quality(codec, quality, TRUE);
    if (quality >= 90) // halved chroma would bleed over the new edge
        codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    const resolution dots = job->picture->resolution;
    if (dots.x >= 1 && dots.y >= 1 && dots.x <= UINT16_MAX && dots.y <= UINT16_MAX) {
        codec->density_unit = dots.ratio_only ? UNIT_NONE : UNIT_INCH;
        codec->X_density = (UINT16)lround(dots.x);
        codec->Y_density = (UINT16)lround(dots.y);
    }
}

static void write_pixels(j_compress_ptr codec, const cutout_image *image) {
    JSAMPARRAY flat = codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, 4 * image->width, 1);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = cutout_image_row(image, y);
        if (image->format != CUTOUT_GREY)
            place_on_white(*flat, row, image->width);
        jpeg_write_scanlines(codec, image->format == CUTOUT_GREY ? &row : flat, 1);
    }
}

static bool write_file(j_compress_ptr codec, trap *errors, struct jpeg_destination_mgr *destination, encoder *job) {
    if (setjmp(errors->escape))
        return app_fail(job->error, APP_CANNOT_WRITE, "cannot encode JPEG: %s", errors->message);
    jpeg_create_compress(codec);
    codec->dest = destination;
    configure(codec, job);
    jpeg_start_compress(codec, TRUE);
    if (job->profile->size)
        jpeg_write_icc_profile(codec, job->profile->data, (unsigned)job->profile->size);
    write_pixels(codec, &job->picture->image);
    jpeg_finish_compress(codec);
    return true;
}

bool encode_jpeg(encoder *job) {
    trap errors = {0};
    struct jpeg_destination_mgr destination = {NULL, 0, offer_room, take_all_room, take_used_room};
    struct jpeg_compress_struct codec = {.err = arm(&errors), .client_data = job->file};
    const bool encoded = write_file(&codec, &errors, &destination, job);
    jpeg_destroy_compress(&codec);
    return encoded;
}
