#include "editor/thumbnails.h"

#include "image/read.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

struct thumbnails {
    pthread_t thread;
    int side;
    size_t max_pixels;
    doorbell bell;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    bool stopping;
    struct slot {
        const char *photo;
        bool started;
        picture small;
    } slots[THUMBNAIL_SLOTS];
};

static picture read_small(const thumbnails *self, const char *path) {
    picture photo, small = {0};
    if (!picture_read(path, self->max_pixels, &photo, NULL))
        return small;
    const cutout_box whole = {0, 0, photo.image.width, photo.image.height};
    const double scale = self->side / fmax(whole.width, whole.height);
    const view seen = {
        .width = (int)fmax(whole.width * scale, 1), .height = (int)fmax(whole.height * scale, 1), .photo.scale = scale};
    layer levels;
    if (layer_create(&levels, &photo, whole, NULL) &&
        picture_create(&small, seen.width, seen.height, CUTOUT_RGBA, NULL))
        layer_sample(&levels, &seen, &small.image, NULL);
    layer_free(&levels);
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
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        struct slot *slot = first_waiting(self);
        if (!slot) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        const char *photo = slot->photo;
        slot->started = true;
        pthread_mutex_unlock(&self->lock);
        picture small = read_small(self, photo);
        pthread_mutex_lock(&self->lock);
        if (slot->photo == photo && slot->started)
            slot->small = small;
        else
            picture_free(&small);
        self->bell.ring(self->bell.user);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void destroy(thumbnails *self) {
    for (int i = 0; i < THUMBNAIL_SLOTS; i++)
        picture_free(&self->slots[i].small);
    pthread_mutex_destroy(&self->lock);
    pthread_cond_destroy(&self->changed);
    free(self);
}

thumbnails *thumbnails_start(int side, size_t max_pixels, doorbell bell) {
    thumbnails *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (thumbnails){.side = side, .max_pixels = max_pixels, .bell = bell};
    pthread_cond_init(&self->changed, NULL);
    pthread_mutex_init(&self->lock, NULL);
    if (pthread_create(&self->thread, NULL, serve, self) == 0)
        return self;
    destroy(self);
    return NULL;
}

void thumbnails_stop(thumbnails *self) {
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    destroy(self);
}

void thumbnails_want(thumbnails *self, int slot, const char *photo) {
    pthread_mutex_lock(&self->lock);
    picture_free(&self->slots[slot].small);
    self->slots[slot] = (struct slot){.photo = photo};
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

bool thumbnails_take(thumbnails *self, int slot, picture *small) {
    pthread_mutex_lock(&self->lock);
    *small = self->slots[slot].small;
    self->slots[slot].small = (picture){0};
    pthread_mutex_unlock(&self->lock);
    return small->image.pixels != NULL;
}
