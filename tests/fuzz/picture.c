// Picture files, as photos, masks and trimaps, and the text of --trimap-values.
#include "fuzz.h"

#include "image/hint.h"
#include "image/read.h"
#include "image/write.h"

enum { MAX_PIXELS = 2000 };

// Whatever was read can be written.
static void write_again(const picture *photo, file_format format) {
    byte_array written;
    require(picture_encode(photo, (encoding){.format = format}, &written, &fuzz_error));
    bytes_free(&written);
}

void fuzz(const byte_array *file) {
    trimap_legend legend;
    accepted(trimap_legend_parse((const char *)file->data, &legend, &fuzz_error));
    picture photo, hint;
    if (!accepted(picture_decode(file, "photo", MAX_PIXELS, &photo, &fuzz_error)))
        return;
    write_again(&photo, (file_format)(file->size % (FORMAT_SVG + 1)));
    accepted(mask_decode(file, "mask", MAX_PIXELS, &hint, &fuzz_error));
    picture_free(&hint);
    accepted(trimap_decode(file, "trimap", file->size / 8 % 2 ? "bg=0,fg=2" : NULL, MAX_PIXELS, &hint, &fuzz_error));
    picture_free(&hint);
    picture_free(&photo);
}
