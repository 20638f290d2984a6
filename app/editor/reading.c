#include "editor/reading.h"

#include "image/read.h"

#include <string.h>

bool decoded_read(decoded *made, const char *path, size_t max_pixels, app_error *error) {
    *made = (decoded){0};
    if (picture_read(path, max_pixels, &made->photo, error) && layer_of_photo(&made->shown, &made->photo, error))
        return true;
    decoded_free(made);
    return false;
}

void decoded_free(decoded *unwanted) {
    layer_free(&unwanted->shown);
    picture_free(&unwanted->photo);
}

static void *read_ahead(void *user) {
    lookahead *self = user;
    decoded_read(&self->result, self->path, self->max_pixels, NULL);
    return NULL;
}

static bool is_for(const lookahead *self, const char *path) {
    struct stat now;
    return self->path && strcmp(self->path, path) == 0 && stat(path, &now) == 0 && now.st_ino == self->file.st_ino &&
           now.st_size == self->file.st_size && now.st_ctime == self->file.st_ctime;
}

void lookahead_start(lookahead *self, const char *path, size_t max_pixels) {
    if (is_for(self, path))
        return;
    lookahead_free(self);
    if (stat(path, &self->file) != 0)
        return;
    self->path = path;
    self->max_pixels = max_pixels;
    errand_start(&self->errand, read_ahead, self);
}

bool lookahead_take(lookahead *self, const char *path, decoded *taken) {
    if (!is_for(self, path))
        return false;
    errand_finish(&self->errand);
    *taken = self->result;
    *self = (lookahead){0};
    return taken->shown.count > 0;
}

void lookahead_free(lookahead *unwanted) {
    errand_finish(&unwanted->errand);
    decoded_free(&unwanted->result);
    *unwanted = (lookahead){0};
}
