// Files as other programs save them, made with the codec libraries and not with the program's own writers.
#ifndef TESTS_IMAGE_SAMPLES_H
#define TESTS_IMAGE_SAMPLES_H

#include "image/hint.h"
#include "image/read.h"
#include "image/write.h"
#include "support/support.h"

// Each maker uses the fields that its format has.
typedef struct recipe {
    int width, height;
    int channels;            // 1 grey or palette, 2 with alpha, 3 RGB, 4 RGBA or inks
    int bits;                // default 8
    const uint16_t *samples; // width x height x channels, each below 2^bits
    const unsigned char (*palette)[3];
    int palette_size;
    bool inks, premultiplied, unmarked_alpha;
    bool interlaced; // or progressive
    bool tiled, planar, big_endian;
    bool run_lengths;
    int quality;     // default 95; WebP is lossless without it
    int orientation; // adds EXIF that also holds a camera's name and a place
    bool adobe_rgb;  // that EXIF says so
    double gamma, dpi[2];
    byte_array profile;
} recipe;

byte_array make_png(recipe how);
byte_array make_jpeg(recipe how);
byte_array make_tiff(recipe how);
byte_array make_webp(recipe how); // RGBA
byte_array make_bmp(recipe how);  // RGB or a palette

#define CAMERA_NAME "Secretflex"

typedef enum sample_profile {
    DISPLAY_P3,
    LINEAR_GREY,
    SWAPPED_INKS, // its cyan prints magenta and the reverse, so that a result shows whether the profile was used
} sample_profile;

byte_array make_profile(sample_profile which);

// For free().
uint16_t *random_samples(size_t count, int bits, uint64_t seed);

// Where calls under assert_done() and assert_fails() put their error.
extern app_error last_error;

#define assert_done(call) check_done(call, __FILE__, __LINE__)
#define assert_fails(call, code, words) check_fails(call, code, words, __FILE__, __LINE__)

void check_done(bool done, const char *file, int line);
void check_fails(bool done, app_code code, const char *words, const char *file, int line);

// Runs a test in an empty folder of its own.
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

// Decodes the file and frees it.
picture decode(byte_array file);

byte_array encode(const picture *result, file_format format);

const unsigned char *pixel_at(const picture *pixels, int x, int y);

// The offset of the text in the file, or -1.
long find_text(const byte_array *file, const char *text);

#endif
