#include "editor/shown.h"

void result_free(result *unwanted) {
    layer_free(&unwanted->alpha);
    layer_free(&unwanted->extra);
}

void shown_set_photo(shown *self, layer photo) {
    layer_free(&self->photo);
    self->photo = photo;
    self->photo_version++;
}

void shown_set_preview(shown *self, patch preview) {
    patch_free(&self->preview);
    self->preview = preview;
    self->preview_version++;
}

void shown_set_result(shown *self, result full) {
    shown_set_preview(self, (patch){0});
    result_free(&self->result);
    self->result = full;
    self->result_version++;
}

void shown_clear(shown *self) {
    shown_set_photo(self, (layer){0});
    shown_set_result(self, (result){0});
}
