// Writes small pictures of every kind into the current folder.
#include "image/samples.h"

#include <stdio.h>
#include <stdlib.h>

static void save(byte_array file) {
    static int count;
    char name[16];
    snprintf(name, sizeof name, "%d", count++);
    assert_done(file_write(name, file.data, file.size, &(write_policy){.force = true}, &last_error));
    bytes_free(&file);
}

int main(void) {
    static const unsigned char palette[4][3] = {{0, 0, 0}, {128, 128, 128}, {255, 255, 255}, {9, 9, 9}};
    uint16_t *samples = random_samples(5 * 9 * 5, 2, 1);
    recipe how = {9, 5, 1, 8, samples, palette, 4, .dpi = {300, 72}};
    save(make_png(how));
    save(make_tiff(how));
    save(make_bmp(how));
    how.run_lengths = true;
    save(make_bmp(how));
    how = (recipe){9, 5, 1, 8, samples, .orientation = 6, .gamma = 0.5, .profile = make_profile(LINEAR_GREY)};
    save(make_jpeg(how));
    bytes_free(&how.profile);
    how.channels = 4;
    save(make_webp(how));
    how.bits = 16;
    save(make_png(how));
    save(make_tiff(how));
    how = (recipe){9, 5, 5, 8, samples, .inks = true, .tiled = true, .planar = true};
    save(make_tiff(how));
    byte_array legend = {0};
    bytes_print(&legend, "bg=0,undecided=12,fg=#00ff00");
    save(legend);
    free(samples);
    return 0;
}
