// The row of a folder's photos under the canvas.
#include "gui/window.h"

#include "base/names.h"

#include <math.h>

enum { CELL_WIDTH = 108, PICTURE_HEIGHT = 66, ARROW_WIDTH = 36 };
static const double low_confidence = 0.8;

static void empty_slot(struct strip_slot *slot) {
    if (slot->texture)
        SDL_DestroyTexture(slot->texture);
    *slot = (struct strip_slot){0};
}

void strip_free(strip *unwanted) {
    thumbnails_stop(unwanted->reader);
    for (int i = 0; i < THUMBNAIL_SLOTS; i++)
        empty_slot(&unwanted->slots[i]);
}

// Photos from `first` to `end` get their slots. Those out of sight that are still unread give theirs up.
static void update_slots(window *app, int first, int end) {
    strip *self = &app->strip;
    if (!self->reader)
        self->reader = thumbnails_start((int)(CELL_WIDTH * app->ui.paint.scale), (size_t)app->editor.general.max_pixels,
                                        window_bell);
    for (int i = first; self->reader && i < first + THUMBNAIL_SLOTS; i++) {
        struct strip_slot *slot = &self->slots[i % THUMBNAIL_SLOTS];
        const char *wanted = i < end ? app->editor.album.entries[i].photo : NULL;
        picture small;
        if (slot->photo != wanted && (wanted || !slot->texture)) {
            empty_slot(slot);
            slot->photo = wanted;
            thumbnails_want(self->reader, i % THUMBNAIL_SLOTS, wanted);
        } else if (thumbnails_take(self->reader, i % THUMBNAIL_SLOTS, &small)) {
            slot->texture = texture_of_picture(&app->ui.paint, &small);
            SDL_SetTextureScaleMode(slot->texture, SDL_ScaleModeLinear);
            picture_free(&small);
        }
    }
}

static void draw_thumbnail(painter *paint, SDL_Texture *texture, rect area) {
    int width = 0, height = 0;
    if (!texture || paint->muted || SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0) {
        draw_icon(paint, ICON_PICTURE, area, 28, COLOUR_OFF);
        return;
    }
    const float zoom = fminf(area.w / (float)width, area.h / (float)height);
    const SDL_Rect pixels = to_pixels(paint, centred(area, zoom * (float)width, zoom * (float)height));
    SDL_RenderCopy(paint->renderer, texture, NULL, &pixels);
}

static void draw_rating(painter *paint, const album_entry *entry, rect picture_area) {
    char text[16] = "Failed";
    if (entry->rating == ENTRY_UNRATED)
        return;
    if (entry->rating == ENTRY_RATED)
        snprintf(text, sizeof text, "%.0f%%", 100 * entry->confidence);
    const colour rated = entry->confidence < low_confidence ? COLOUR_CAUTION : KEEP_COLOUR;
    const rect badge = {picture_area.x + 2, picture_area.y + 2, text_width(paint, text, FONT_SMALL) + 10, 18};
    draw_rounded(paint, badge, 4, faded(COLOUR_BLACK, 0.78F));
    draw_text(paint, text, FONT_SMALL, badge, ALIGN_CENTRE, entry->rating == ENTRY_FAILED ? REMOVE_COLOUR : rated);
}

// The photos of a shoot differ at the end of their names, so a long one loses its extension and its start.
static void draw_name(painter *paint, const char *name, rect area) {
    char *text = text_printable(text_format("%s", name));
    for (int start = 0, end = path_stem_length(name); start < end && text_width(paint, text, FONT_SMALL) > area.w;
         start++) {
        if ((name[start] & 0xc0) == 0x80) // within a character
            continue;
        free(text);
        text = text_printable(text_format("%s%.*s", start ? "\u2026" : "", end - start, name + start));
    }
    draw_text(paint, text, FONT_SMALL, area, ALIGN_CENTRE, COLOUR_TEXT);
    free(text);
}

static void show_cell(window *app, rect area, int index) {
    const album_entry *entry = &app->editor.album.entries[index];
    const document *opened = editor_find_document(&app->editor, entry->photo);
    painter *paint = &app->ui.paint;
    const bool clicked = ui_button(&app->ui, area, (button){"", .chosen = index == app->editor.album_position});
    ui_tip(&app->ui, area, entry->photo, NULL);
    area = inset(area, 5, 4);
    const rect picture_area = cut_top(&area, PICTURE_HEIGHT);
    draw_thumbnail(paint, app->strip.slots[index % THUMBNAIL_SLOTS].texture, picture_area);
    draw_rating(paint, entry, picture_area);
    cut_top(&area, 3);
    if (opened && document_is_unsaved(opened))
        draw_rounded(paint, centred(cut_right(&area, 12), 8, 8), 4, COLOUR_CAUTION);
    else if (opened && opened->owns_output)
        draw_icon(paint, ICON_CHECK, cut_right(&area, 16), 14, KEEP_COLOUR);
    draw_name(paint, path_base(entry->photo), area);
    if (clicked && index != app->editor.album_position)
        editor_go_to(&app->editor, index);
}

static void scroll(window *app, rect area) {
    strip *self = &app->strip;
    const album *photos = &app->editor.album;
    const float left = (float)app->editor.album_position * CELL_WIDTH;
    if (self->followed != photos->entries[app->editor.album_position].photo)
        self->scroll = fmaxf(fminf(self->scroll, left - CELL_WIDTH), left + 2 * CELL_WIDTH - area.w);
    self->followed = photos->entries[app->editor.album_position].photo;
    if (ui_hovers(&app->ui, area))
        self->scroll -= app->ui.wheel * CELL_WIDTH;
    self->scroll = roundf(fmaxf(fminf(self->scroll, (float)photos->count * CELL_WIDTH - area.w), 0));
}

static void draw_caption(window *app, rect area) {
    const album *photos = &app->editor.album;
    char *text = text_format("%s: %d of %d%s", path_base(photos->folder), app->editor.album_position + 1, photos->count,
                             photos->entries[0].rating == ENTRY_UNRATED ? "" : ", least confident first");
    draw_text(&app->ui.paint, text, FONT_SMALL, inset(area, ARROW_WIDTH + 4, 0), ALIGN_LEFT, COLOUR_DIM);
    free(text);
}

void show_strip(window *app, rect area) {
    ui *controls = &app->ui;
    draw_fill(&controls->paint, area, COLOUR_PANEL);
    draw_fill(&controls->paint, cut_top(&area, 1), COLOUR_LINE);
    draw_caption(app, cut_top(&area, 25));
    cut_bottom(&area, 5);
    action_button(app, inset(cut_left(&area, ARROW_WIDTH), 4, 0), DO_PREVIOUS, LOOK_FLAT, false);
    action_button(app, inset(cut_right(&area, ARROW_WIDTH), 4, 0), DO_NEXT, LOOK_FLAT, false);
    scroll(app, area);
    const int first = (int)(app->strip.scroll / CELL_WIDTH);
    const int end = SDL_min(first + SDL_min((int)(area.w / CELL_WIDTH) + 2, THUMBNAIL_SLOTS), app->editor.album.count);
    update_slots(app, first, end);
    const rect reach = ui_confine(controls, area);
    for (int i = first; i < end; i++)
        show_cell(app, (rect){area.x + (float)i * CELL_WIDTH - app->strip.scroll, area.y, CELL_WIDTH - 2, area.h}, i);
    ui_end_confinement(controls, reach);
}
