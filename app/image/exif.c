// The few EXIF tags that say how to show the pixels. Nothing else is read, so nothing else can reach an output.
#include "image/codec.h"

#include <libexif/exif-data.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char header[6] = "Exif\0"; // JPEG puts this before the block; PNG and WebP mostly do not

enum { UNIT_CENTIMETRE = 3 };

// 0 if the tag is missing.
static double number(ExifData *data, ExifTag tag) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
    const ExifByteOrder order = exif_data_get_byte_order(data);
    if (!entry || entry->size < exif_format_get_size(entry->format))
        return 0;
    if (entry->format == EXIF_FORMAT_RATIONAL) {
        const ExifRational ratio = exif_get_rational(entry->data, order);
        return ratio.denominator ? (double)ratio.numerator / ratio.denominator : 0;
    }
    if (entry->format == EXIF_FORMAT_LONG)
        return exif_get_long(entry->data, order);
    return entry->format == EXIF_FORMAT_SHORT ? exif_get_short(entry->data, order) : 0;
}

// Cameras set to Adobe RGB embed no profile, and say so only with this index.
static bool is_adobe_rgb(ExifData *data) {
    const ExifEntry *index =
        exif_content_get_entry(data->ifd[EXIF_IFD_INTEROPERABILITY], EXIF_TAG_INTEROPERABILITY_INDEX);
    return index && index->size >= 3 && memcmp(index->data, "R03", 3) == 0;
}

static void take_tags(decoding *job, ExifData *data) {
    job->orientation = (int)fmin(number(data, EXIF_TAG_ORIENTATION), 9);
    resolution *dots = &job->picture.resolution;
    const double scale = number(data, EXIF_TAG_RESOLUTION_UNIT) == UNIT_CENTIMETRE ? centimetres_per_inch : 1;
    const double x = number(data, EXIF_TAG_X_RESOLUTION), y = number(data, EXIF_TAG_Y_RESOLUTION);
    if ((dots->x == 0 || dots->ratio_only) && x > 0 && y > 0)
        *dots = (resolution){x * scale, y * scale, false};
    colour_space *space = &job->picture.space;
    if (!space->profile.size && space->gamma == 0 && is_adobe_rgb(data))
        *space = (colour_space){.gamma = 256.0 / 563,
                                .chromaticities = {0.3127, 0.3290, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06}};
}

void exif_read(decoding *job, const unsigned char *block, size_t size) {
    byte_array headed = {0};
    if (size < sizeof header || memcmp(block, header, sizeof header) != 0)
        bytes_append(&headed, header, sizeof header);
    ExifData *data = bytes_append(&headed, block, size) ? exif_data_new() : NULL;
    if (data) {
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION); // which would invent 72 pixels an inch
        exif_data_load_data(data, headed.data, (unsigned)headed.size);
        take_tags(job, data);
        exif_data_unref(data);
    }
    bytes_free(&headed);
}

// The entry has the tag's default value, and belongs to `data`.
static ExifEntry *add_entry(ExifData *data, ExifTag tag) {
    ExifEntry *entry = exif_entry_new();
    if (!entry)
        return NULL;
    entry->tag = tag;
    exif_content_add_entry(data->ifd[EXIF_IFD_0], entry);
    exif_entry_initialize(entry, tag);
    exif_entry_unref(entry);
    return exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
}

static bool add_ratio(ExifData *data, ExifTag tag, double value) {
    ExifEntry *entry = add_entry(data, tag);
    if (!entry || !entry->data)
        return false;
    exif_set_rational(entry->data, exif_data_get_byte_order(data), (ExifRational){(ExifLong)lround(100 * value), 100});
    return true;
}

bool exif_of_resolution(resolution dots, byte_array *block) {
    ExifData *data = exif_data_new();
    if (!data)
        return false;
    unsigned char *saved = NULL;
    unsigned size = 0;
    if (add_ratio(data, EXIF_TAG_X_RESOLUTION, dots.x) && add_ratio(data, EXIF_TAG_Y_RESOLUTION, dots.y) &&
        add_entry(data, EXIF_TAG_RESOLUTION_UNIT))
        exif_data_save_data(data, &saved, &size);
    const bool made = size > sizeof header && bytes_append(block, saved + sizeof header, size - sizeof header);
    free(saved);
    exif_data_unref(data);
    return made;
}
