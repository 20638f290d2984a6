#include "editor/reading.h"

#include "image/read.h"

#include <string.h>

static void *read_photo(void *user) {
    reading *self = user;
    const picture *photo = &self->photo;
    picture copy = {0};
    if (!picture_read(self->path, self->max_pixels, &self->photo, &self->error) ||
        !picture_copy_pixels(photo, &copy, &self->error))
        return NULL;
    copy.space = photo->space;
    copy.space.profile = (byte_array){0};
    if (photo->space.profile.size)
        bytes_append(&copy.space.profile, photo->space.profile.data, photo->space.profile.size);
    layer_create(&self->shown, &copy, box_of_image(&photo->image), &self->error);
    return NULL;
}

void reading_start(reading *self, const char *path, size_t max_pixels) {
    if (self->path && strcmp(self->path, path) == 0)
        return;
    reading_free(self);
    self->path = path;
    self->max_pixels = max_pixels;
    errand_start(&self->errand, read_photo, self);
}

bool reading_take(reading *self, picture *photo, layer *shown, app_error *error) {
    errand_finish(&self->errand);
    if (!self->shown.count) {
        *error = self->error;
        reading_free(self);
        return false;
    }
    *photo = self->photo;
    *shown = self->shown;
    *self = (reading){0};
    return true;
}

void reading_free(reading *unwanted) {
    errand_finish(&unwanted->errand);
    picture_free(&unwanted->photo);
    layer_free(&unwanted->shown);
    *unwanted = (reading){0};
}
