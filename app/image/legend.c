// Trimaps whose values are named by --trimap-values.
#include "image/hint.h"
#include "image/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOSSY_DISTANCE = 80 }; // how far compression may move a named colour, in RGB

static bool parse_label(const char *name, unsigned char *label) {
    static const struct {
        const char *name;
        unsigned char label;
    } labels[] = {{"bg", 0},   {"background", 0},   {"undecided", CUTOUT_UNDECIDED},
                  {"fg", 255}, {"foreground", 255}, {"unknown", CUTOUT_UNDECIDED}};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        *label = labels[i].label;
        if (strcmp(name, labels[i].name) == 0)
            return true;
    }
    return false;
}

static bool parse_value(const char *text, struct legend_entry *entry) {
    entry->number = -1;
    if (colour_parse(text, entry->colour))
        return true;
    const long number = strtol(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || number > 255)
        return false;
    entry->number = (int)number;
    memset(entry->colour, entry->number, sizeof entry->colour);
    return true;
}

static bool contradicts(const trimap_legend *legend, const struct legend_entry *entry) {
    for (const struct legend_entry *other = legend->entries; other < legend->entries + legend->count; other++)
        if (other->label != entry->label && packed_colour(other->colour) == packed_colour(entry->colour))
            return true;
    return false;
}

bool trimap_legend_parse(const char *text, trimap_legend *legend, app_error *error) {
    *legend = (trimap_legend){0};
    for (const char *at = text;; at++) {
        char name[16], value[16];
        int length = 0;
        struct legend_entry entry;
        if (sscanf(at, " %15[a-z] = %15[^, ] %n", name, value, &length) != 2 || (at[length] && at[length] != ',') ||
            !parse_label(name, &entry.label) || !parse_value(value, &entry))
            return app_fail(error, APP_BAD_USAGE,
                            "--trimap-values takes pairs such as 'bg=0,undecided=1,fg=2' or 'fg=#00ff00,bg=#ff0000', "
                            "with numbers up to 255, not '%s'",
                            text);
        if (contradicts(legend, &entry))
            return app_fail(error, APP_BAD_USAGE, "--trimap-values gives %s two meanings", value);
        if (legend->count == MAX_LEGEND_ENTRIES)
            return app_fail(error, APP_BAD_USAGE, "--trimap-values takes at most %d pairs", MAX_LEGEND_ENTRIES);
        legend->entries[legend->count++] = entry;
        at += length;
        if (!*at)
            return true;
    }
}

static bool palette_has(const decoding *decoded, const unsigned char colour[3]) {
    for (int i = 0; i < decoded->palette_size; i++)
        if (packed_colour(decoded->palette[i]) == packed_colour(colour))
            return true;
    return false;
}

// Numbers are grey values, unless the file has a palette that lacks one of those greys and has that index.
static trimap_legend resolve_indices(trimap_legend legend, const decoding *decoded) {
    bool indices = false;
    for (const struct legend_entry *entry = legend.entries; entry < legend.entries + legend.count; entry++)
        indices |= entry->number >= 0 && entry->number < decoded->palette_size && !palette_has(decoded, entry->colour);
    for (struct legend_entry *entry = legend.entries; indices && entry < legend.entries + legend.count; entry++)
        if (entry->number >= 0 && entry->number < decoded->palette_size)
            memcpy(entry->colour, decoded->palette[entry->number], sizeof entry->colour);
    return legend;
}

// The nearest entry within `distance`, or -1.
static int match(const trimap_legend *legend, const unsigned char colour[3], int distance) {
    int nearest = -1, least = distance * distance + 1;
    for (int i = 0; i < legend->count; i++) {
        int squares = 0;
        for (int c = 0; c < 3; c++)
            squares += (colour[c] - legend->entries[i].colour[c]) * (colour[c] - legend->entries[i].colour[c]);
        if (squares < least) {
            least = squares;
            nearest = i;
        }
    }
    return nearest;
}

// A trimap may lack a label. But if it also has a common value close to the missing one, such as another red, or has
// none of the named values, the legend was meant for other files.
static bool check_missing(const trimap_legend *legend, const bool found[MAX_LEGEND_ENTRIES], const hint_file *hint,
                          app_error *error) {
    bool any = false, all = true;
    for (int i = 0; i < legend->count; i++) {
        any |= found[i];
        all &= found[i];
    }
    if (all)
        return true;
    const value_list values = hint_list_values(hint);
    bool doubtful = !any && values.distinct > 1;
    for (size_t i = 0; i < values.distinct && i < LISTED_VALUES; i++) {
        const uint32_t packed = values.commonest[i].colour;
        const unsigned char colour[3] = {packed >> 16 & 255, packed >> 8 & 255, packed & 255};
        const int near = match(legend, colour, LOSSY_DISTANCE);
        doubtful |= near >= 0 && legend->entries[near].number < 0 && !found[near];
    }
    return !doubtful || app_fail(error, APP_BAD_INPUT,
                                 "--trimap-values names a value that this trimap lacks; it has %s", values.text);
}

bool legend_apply(const trimap_legend *legend, const hint_file *hint, picture *trimap, app_error *error) {
    const cutout_image *image = &hint->decoded.picture.image;
    if (!picture_create(trimap, image->width, image->height, CUTOUT_GREY, error))
        return false;
    const trimap_legend resolved = resolve_indices(*legend, &hint->decoded);
    unsigned char *labels = trimap->image.pixels;
    bool found[MAX_LEGEND_ENTRIES] = {false};
    uint32_t previous = UINT32_MAX;
    int entry = -1;
    for (size_t i = 0, count = pixel_count(image); i < count; i++) {
        unsigned char pixel[4];
        hint_pixel(image, i, pixel);
        if (packed_colour(pixel) != previous)
            entry = match(&resolved, pixel, hint->decoded.lossy ? LOSSY_DISTANCE : 0);
        previous = packed_colour(pixel);
        const bool named = entry >= 0 && pixel[3] >= hint->visible_alpha;
        labels[i] = named ? resolved.entries[entry].label : CUTOUT_UNDECIDED;
        if (named)
            found[entry] = true;
    }
    return check_missing(&resolved, found, hint, error);
}
