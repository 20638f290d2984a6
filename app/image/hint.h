// Trimaps, true masks and priors, as people save them. Any thread may call these.
#ifndef APP_IMAGE_HINT_H
#define APP_IMAGE_HINT_H

#include "image/picture.h"

enum { MAX_LEGEND_ENTRIES = 16 };

// What --trimap-values says.
typedef struct trimap_legend {
    int count;
    struct legend_entry {
        int number; // a grey value or a palette index; -1 for a colour
        unsigned char colour[3];
        unsigned char label; // 0, CUTOUT_UNDECIDED or 255
    } entries[MAX_LEGEND_ENTRIES];
} trimap_legend;

// Reads text such as "bg=0,undecided=1,fg=2" or "fg=#00ff00,bg=#ff0000". What it does not name is undecided.
bool trimap_legend_parse(const char *text, trimap_legend *legend, app_error *error);

// Gives a CUTOUT_GREY picture of 0, CUTOUT_UNDECIDED and 255. `legend` is text as above, or null.
bool trimap_read(const char *path, const char *legend, size_t max_pixels, picture *trimap, app_error *error);

// The same from a file's content; `name` is for messages.
bool trimap_decode(const byte_array *file, const char *name, const char *legend, size_t max_pixels, picture *trimap,
                   app_error *error);

// Gives a mask, matte or prior of any size as a CUTOUT_GREY picture: the alpha of a cutout, else the grey values.
// A mask of 0 and 1, or of flat colours on black, becomes 0 and 255.
bool mask_read(const char *path, size_t max_pixels, picture *mask, app_error *error);
bool mask_decode(const byte_array *file, const char *name, size_t max_pixels, picture *mask, app_error *error);

// Refuses a hint from `path` unless it has the size of `like`, which the message calls `role`.
bool hint_check_size(const char *path, const picture *hint, const picture *like, const char *role, app_error *error);

#endif
