#include "editor/thumbnails.h"

#include "editor/reading.h"
#include "editor/sample.h"

#include <math.h>
#include <stdlib.h>

struct thumbnails {
    int side;
    size_t max_pixels;
    doorbell bell;

    background shared; // its lock guards the rest
    struct slot {
        const char *photo;
        bool started;
        picture small;
    } slots[THUMBNAIL_SLOTS];
};

static picture read_small(const thumbnails *self, const char *path) {
    decoded found;
    picture small = {0};
    if (!decoded_read(&found, path, self->max_pixels, NULL))
        return small;
    const cutout_box whole = found.shown.area;
    const double scale = self->side / fmax(whole.width, whole.height);
    const view seen = {
        .width = (int)fmax(whole.width * scale, 1), .height = (int)fmax(whole.height * scale, 1), .photo.scale = scale};
    if (picture_create(&small, seen.width, seen.height, CUTOUT_RGBA, NULL) &&
        !(sample_layer(&found.shown, &seen, box_of_image(&small.image), &small.image) &&
          layer_samples_to_srgb(&found.shown, &small.image, NULL)))
        picture_free(&small);
    decoded_free(&found);
    return small;
}

static struct slot *first_waiting(thumbnails *self) {
    for (int i = 0; i < THUMBNAIL_SLOTS; i++)
        if (self->slots[i].photo && !self->slots[i].started)
            return &self->slots[i];
    return NULL;
}

static void *serve(void *user) {
    thumbnails *self = user;
    pthread_mutex_lock(&self->shared.lock);
    while (!self->shared.stopping) {
        struct slot *slot = first_waiting(self);
        if (!slot) {
            pthread_cond_wait(&self->shared.changed, &self->shared.lock);
            continue;
        }
        const char *photo = slot->photo;
        slot->started = true;
        pthread_mutex_unlock(&self->shared.lock);
        picture small = read_small(self, photo);
        pthread_mutex_lock(&self->shared.lock);
        if (slot->photo == photo && slot->started)
            slot->small = small;
        else
            picture_free(&small);
        self->bell.ring(self->bell.user);
    }
    pthread_mutex_unlock(&self->shared.lock);
    return NULL;
}

thumbnails *thumbnails_start(int side, size_t max_pixels, doorbell bell) {
    thumbnails *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (thumbnails){.side = side, .max_pixels = max_pixels, .bell = bell};
    if (background_start(&self->shared, serve, self))
        return self;
    free(self);
    return NULL;
}

void thumbnails_stop(thumbnails *self) {
    if (!self)
        return;
    background_stop(&self->shared);
    for (int i = 0; i < THUMBNAIL_SLOTS; i++)
        picture_free(&self->slots[i].small);
    free(self);
}

void thumbnails_want(thumbnails *self, int slot, const char *photo) {
    pthread_mutex_lock(&self->shared.lock);
    picture_free(&self->slots[slot].small);
    self->slots[slot] = (struct slot){.photo = photo};
    pthread_cond_signal(&self->shared.changed);
    pthread_mutex_unlock(&self->shared.lock);
}

bool thumbnails_take(thumbnails *self, int slot, picture *small) {
    pthread_mutex_lock(&self->shared.lock);
    *small = self->slots[slot].small;
    self->slots[slot].small = (picture){0};
    pthread_mutex_unlock(&self->shared.lock);
    return small->image.pixels != NULL;
}
