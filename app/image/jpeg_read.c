// Reading JPEG, through libjpeg-turbo.
#include "image/codec.h"
#include "image/jpeg_trap.h"

#include <string.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2, LONGEST_MARKER = 0xffff };

static void read_description(j_decompress_ptr codec, decoding *job) {
    JOCTET *profile;
    unsigned size;
    if (jpeg_read_icc_profile(codec, &profile, &size))
        job->picture.space.profile = (byte_array){profile, size, size, false};
    const bool unitless = codec->density_unit == JFIF_NO_UNIT;
    const double scale = codec->density_unit == JFIF_CENTIMETRE ? centimetres_per_inch : 1;
    if (codec->X_density && codec->Y_density && !(unitless && codec->X_density == codec->Y_density))
        job->picture.resolution = (resolution){codec->X_density * scale, codec->Y_density * scale, unitless};
    jpeg_saved_marker_ptr marker = codec->marker_list;
    while (marker && !(marker->marker == EXIF_MARKER && marker->data_length > 4 && !memcmp(marker->data, "Exif", 4)))
        marker = marker->next;
    if (marker)
        exif_read(job, marker->data, marker->data_length);
}

static bool read_pixels(j_decompress_ptr codec, const jpeg_trap *errors, decoding *job) {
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

static bool read_file(j_decompress_ptr codec, jpeg_trap *errors, decoding *job) {
    if (setjmp(errors->escape))
        return errors->ran_out ? decoding_truncated(job) : decoding_fail(job, errors->message);
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, job->file->data, job->file->size);
    jpeg_save_markers(codec, EXIF_MARKER, LONGEST_MARKER);
    jpeg_save_markers(codec, ICC_MARKER, LONGEST_MARKER);
    jpeg_read_header(codec, TRUE);
    read_description(codec, job);
    job->lossy = true;
    return decoding_accept_size(job, codec->image_width, codec->image_height) &&
           (job->header_only || read_pixels(codec, errors, job));
}

bool decode_jpeg(decoding *job) {
    jpeg_trap errors = {0};
    struct jpeg_decompress_struct codec = {.err = jpeg_trap_arm(&errors)};
    const bool decoded = read_file(&codec, &errors, job);
    jpeg_destroy_decompress(&codec);
    return decoded;
}
