// Colour spaces. A photo's values are left as they are and their meaning travels along; only inks are converted.
#include "base/parallel.h"
#include "image/codec.h"

#include <lcms2.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Offsets in an ICC profile's header.
enum { ICC_SPACE = 16, ICC_DATE = 24, ICC_MAGIC = 36, ICC_HEADER = 128 };

static const colour_space srgb;
static const double srgb_chromaticities[8] = {0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};

static bool is_profile_for(const byte_array *profile, const char *space) {
    return profile->size > ICC_HEADER && memcmp(profile->data + ICC_MAGIC, "acsp", 4) == 0 &&
           memcmp(profile->data + ICC_SPACE, space, 4) == 0;
}

static cmsHPROFILE open_profile(const byte_array *profile) {
    return cmsOpenProfileFromMem(profile->data, (cmsUInt32Number)profile->size);
}

// Closes both profiles, which may be null.
static cmsHTRANSFORM join(cmsHPROFILE from, cmsUInt32Number from_type, cmsHPROFILE to, cmsUInt32Number to_type,
                          cmsUInt32Number flags) {
    cmsHTRANSFORM transform =
        from && to ? cmsCreateTransform(from, from_type, to, to_type, INTENT_RELATIVE_COLORIMETRIC, flags) : NULL;
    if (from)
        cmsCloseProfile(from);
    if (to)
        cmsCloseProfile(to);
    return transform;
}

// Frees the curve, which may be null.
static cmsHPROFILE rgb_profile(const double xy[8], cmsToneCurve *curve) {
    if (!curve)
        return NULL;
    const cmsCIExyY white = {xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

// Closes the profile. One that could not be made, from senseless numbers, leaves `saved` empty: sRGB.
static bool save_profile(cmsHPROFILE profile, byte_array *saved, app_error *error) {
    if (!profile)
        return true;
    cmsUInt32Number size = 0;
    if (cmsSaveProfileToMem(profile, NULL, &size) && bytes_reserve(saved, size) &&
        cmsSaveProfileToMem(profile, saved->data, &size)) {
        // A fixed date, 2000-01-01, so that the same input gives the same bytes.
        static const unsigned char date[12] = {2000 >> 8, 2000 & 255, 0, 1, 0, 1};
        memcpy(saved->data + ICC_DATE, date, sizeof date);
        saved->size = size;
    }
    cmsCloseProfile(profile);
    return saved->size || app_fail_memory(error);
}

static bool has_own_numbers(const colour_space *space) {
    return space->gamma > 0 || space->chromaticities[1] > 0;
}

static cmsHPROFILE open_space(const colour_space *space) {
    if (space->profile.size)
        return open_profile(&space->profile);
    if (!has_own_numbers(space))
        return cmsCreate_sRGBProfile();
    static const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return rgb_profile(space->chromaticities[1] > 0 ? space->chromaticities : srgb_chromaticities,
                       space->gamma > 0 ? cmsBuildGamma(NULL, 1 / space->gamma)
                                        : cmsBuildParametricToneCurve(NULL, 4, srgb_curve));
}

bool colour_space_describe(const colour_space *space, byte_array *profile, app_error *error) {
    return !has_own_numbers(space) || save_profile(open_space(space), profile, error);
}

// The luminance of each grey value.
static cmsToneCurve *grey_curve(const byte_array *profile) {
    cmsHTRANSFORM transform = join(open_profile(profile), TYPE_GRAY_8, cmsCreateXYZProfile(), TYPE_XYZ_DBL, 0);
    if (!transform)
        return NULL;
    cmsUInt16Number table[256];
    for (int value = 0; value < 256; value++) {
        cmsCIEXYZ colour;
        cmsDoTransform(transform, &(unsigned char){(unsigned char)value}, &colour, 1);
        table[value] = (cmsUInt16Number)lround(65535 * fmin(fmax(colour.Y, 0), 1));
    }
    cmsDeleteTransform(transform);
    return cmsBuildTabulatedToneCurve16(NULL, COUNT_OF(table), table);
}

static bool is_usable(const byte_array *profile) {
    cmsHPROFILE opened = open_profile(profile);
    const bool usable = opened && cmsIsIntentSupported(opened, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT);
    if (opened)
        cmsCloseProfile(opened);
    return usable;
}

bool colour_space_make_rgb(colour_space *space, app_error *error) {
    if (!space->profile.size || (is_profile_for(&space->profile, "RGB ") && is_usable(&space->profile)))
        return true;
    cmsToneCurve *curve = is_profile_for(&space->profile, "GRAY") ? grey_curve(&space->profile) : NULL;
    bytes_free(&space->profile);
    return save_profile(rgb_profile(srgb_chromaticities, curve), &space->profile, error);
}

// RGBA pixels that are changed in place.
typedef struct conversion {
    unsigned char *pixels;
    cmsHTRANSFORM transform; // null for inks without a profile
    bool inverted;           // of such inks
} conversion;

static bool transform_pixels(void *user, size_t first, size_t end) {
    const conversion *work = user;
    unsigned char *pixels = work->pixels + 4 * first;
    cmsDoTransform(work->transform, pixels, pixels, (cmsUInt32Number)(end - first));
    return true;
}

// With no profile to say better, each ink takes away its share of the light.
static bool convert_inks(void *user, size_t first, size_t end) {
    const conversion *work = user;
    unsigned char *pixels = work->pixels;
    const unsigned char flip = work->inverted ? 0 : 255;
    if (work->transform)
        transform_pixels(user, first, end);
    else
        for (size_t i = first; i < end; i++)
            for (int c = 0; c < 3; c++)
                pixels[4 * i + c] = scale_sample(pixels[4 * i + c] ^ flip, pixels[4 * i + 3] ^ flip);
    for (size_t i = first; i < end; i++)
        pixels[4 * i + 3] = 255;
    return true;
}

// Deletes the transform.
static void convert_all(const cutout_image *image, cmsHTRANSFORM transform, bool inverted, parallel_task *task) {
    parallel_for(pixel_count(image), parallel_step(4), task, &(conversion){image->pixels, transform, inverted});
    if (transform)
        cmsDeleteTransform(transform);
}

void inks_to_srgb(picture *inks, bool inverted) {
    byte_array *profile = &inks->space.profile;
    cmsHTRANSFORM transform = is_profile_for(profile, "CMYK")
                                  ? join(open_profile(profile), inverted ? TYPE_CMYK_8_REV : TYPE_CMYK_8,
                                         cmsCreate_sRGBProfile(), TYPE_RGBA_8, cmsFLAGS_BLACKPOINTCOMPENSATION)
                                  : NULL;
    convert_all(&inks->image, transform, inverted, convert_inks);
    bytes_free(profile);
    inks->space = (colour_space){0};
}

bool colour_spaces_match(const colour_space *a, const colour_space *b) {
    if (a->profile.size || b->profile.size)
        return a->profile.size == b->profile.size && memcmp(a->profile.data, b->profile.data, a->profile.size) == 0;
    bool same = a->gamma == b->gamma;
    for (size_t i = 0; i < COUNT_OF(a->chromaticities); i++)
        same &= a->chromaticities[i] == b->chromaticities[i];
    return same;
}

// In place, so alpha stays.
static bool convert(const cutout_image *image, const colour_space *from, const colour_space *to, app_error *error) {
    if (colour_spaces_match(from, to))
        return true;
    // The optimised 8-bit path is a step or two off in dark colours, which shows on a flat backdrop.
    const cmsUInt32Number flags = pixel_count(image) == 1 ? cmsFLAGS_NOOPTIMIZE : 0;
    cmsHTRANSFORM transform = join(open_space(from), TYPE_RGBA_8, open_space(to), TYPE_RGBA_8, flags);
    if (!transform)
        return app_fail(error, APP_BAD_INPUT, "a colour profile is damaged, so colours cannot be matched to it");
    convert_all(image, transform, false, transform_pixels);
    return true;
}

bool picture_convert(picture *converted, const colour_space *space, app_error *error) {
    space = space ? space : &srgb;
    if (!convert(&converted->image, &converted->space, space, error))
        return false;
    free(converted->deep);
    converted->deep = NULL;
    return colour_space_assign(&converted->space, space) || app_fail_memory(error);
}

bool colour_convert(unsigned char colour[3], const colour_space *space, app_error *error) {
    unsigned char pixel[4] = {colour[0], colour[1], colour[2], 255};
    const bool converted = convert(&(cutout_image){pixel, 1, 1, 0, CUTOUT_RGBA}, &srgb, space ? space : &srgb, error);
    memcpy(colour, pixel, 3);
    return converted;
}

bool colour_space_assign(colour_space *space, const colour_space *other) {
    bytes_free(&space->profile);
    *space = *other;
    space->profile = (byte_array){0};
    return bytes_append(&space->profile, other->profile.data, other->profile.size);
}

bool colour_parse(const char *text, unsigned char colour[3]) {
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits])
        return false;
    const unsigned long value = strtoul(text + 1, NULL, 16);
    for (int c = 0; c < 3; c++)
        colour[c] = (unsigned char)(digits == 6 ? value >> (16 - 8 * c) : 17 * (value >> (8 - 4 * c) & 15));
    return true;
}
