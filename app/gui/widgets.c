#include "gui/widgets.h"

#include <math.h>

enum { CORNER = 6, ICON_SIDE = 18, ICON_GAP = 7, WHEEL_STEP = 48 };

static bool was_pressed_in(const ui *self, rect area) {
    return contains(area, self->press) && contains(self->reach, self->press);
}

bool ui_hovers(const ui *self, rect area) {
    return contains(area, self->pointer) && contains(self->reach, self->pointer) &&
           (!self->down || was_pressed_in(self, area));
}

bool ui_holds(const ui *self, rect area) {
    return (self->down || self->released) && was_pressed_in(self, area);
}

bool ui_clicked(const ui *self, rect area) {
    return self->released && was_pressed_in(self, area) && contains(area, self->pointer);
}

rect ui_confine(ui *self, rect area) {
    const rect before = self->reach;
    self->reach = SDL_FRectEmpty(&before) ? before : area;
    draw_clip(&self->paint, &area);
    return before;
}

void ui_end_confinement(ui *self, rect before) {
    self->reach = before;
    draw_clip(&self->paint, NULL);
}

bool ui_continues_drag(ui *self) {
    const bool before = self->dragged;
    self->dragged = true;
    return before;
}

void ui_tip(ui *self, rect area, const char *text, const char *keys) {
    if (!ui_hovers(self, area) || self->down)
        return;
    snprintf(self->tip, sizeof self->tip, keys ? "%s  (%s)" : "%s", text, keys);
    self->tip[0] = (char)SDL_toupper(self->tip[0]);
    self->tip_anchor = area;
}

void ui_draw_tip(ui *self, rect window) {
    const float width = fminf(text_width(&self->paint, self->tip, FONT_SMALL) + 4, 340);
    const rect anchor = self->tip_anchor;
    rect box = {0, anchor.y + anchor.h + 6, width + 20,
                paragraph_height(&self->paint, self->tip, FONT_SMALL, width) + 14};
    box.x = SDL_clamp(anchor.x + (anchor.w - box.w) / 2, 6, window.w - box.w - 6);
    if (box.y + box.h > window.h)
        box.y = anchor.y - box.h - 6;
    draw_rounded(&self->paint, inset(box, -1, -1), CORNER + 1, COLOUR_OFF);
    draw_rounded(&self->paint, box, CORNER, COLOUR_TIP);
    draw_paragraph(&self->paint, self->tip, FONT_SMALL, (rect){box.x + 11, box.y + 7, width, box.h}, COLOUR_TEXT);
}

static void draw_button_face(ui *self, rect area, const button *style) {
    const bool hovered = ui_hovers(self, area) && !style->disabled;
    if (style->look == LOOK_PRIMARY && !style->disabled)
        draw_rounded(&self->paint, area, CORNER, hovered && !self->down ? COLOUR_ACCENT_HOVER : COLOUR_ACCENT);
    else if (style->chosen && !style->disabled)
        draw_rounded(&self->paint, area, CORNER, COLOUR_CHOSEN);
    else if (hovered)
        draw_rounded(&self->paint, area, CORNER, self->down ? COLOUR_LINE : COLOUR_HOVER);
    else if (style->look == LOOK_RAISED || style->look == LOOK_PRIMARY)
        draw_rounded(&self->paint, area, CORNER, faded(COLOUR_CONTROL, style->disabled ? 0.5F : 1));
}

bool ui_button(ui *self, rect area, button style) {
    painter *paint = &self->paint;
    const colour ink = style.disabled ? COLOUR_OFF : COLOUR_TEXT;
    const colour icon_ink = style.icon_colour && !style.disabled ? style.icon_colour : ink;
    const font face = style.look == LOOK_PRIMARY ? FONT_STRONG : FONT_BODY;
    draw_button_face(self, area, &style);
    rect content = area;
    if (!style.label) {
        draw_icon(paint, style.icon, area, ICON_SIDE, icon_ink);
    } else if (style.look == LOOK_TOOL) {
        content = centred(area, area.w, 42);
        draw_icon(paint, style.icon, cut_top(&content, 26), 22, icon_ink);
        draw_text(paint, style.label, FONT_SMALL, content, ALIGN_CENTRE, ink);
    } else if (style.icon) {
        content =
            centred(area, fminf(text_width(paint, style.label, face) + ICON_SIDE + ICON_GAP, area.w - 12), area.h);
        draw_icon(paint, style.icon, cut_left(&content, ICON_SIDE), ICON_SIDE, icon_ink);
        cut_left(&content, ICON_GAP);
        draw_text(paint, style.label, face, content, ALIGN_LEFT, ink);
    } else {
        draw_text(paint, style.label, face, inset(area, 3, 0), ALIGN_CENTRE, ink);
    }
    return !style.disabled && ui_clicked(self, area);
}

bool ui_checkbox(ui *self, rect area, const char *label, bool on) {
    rect rest = area;
    const rect box = centred(cut_left(&rest, 16), 16, 16);
    const colour rim = ui_hovers(self, area) ? COLOUR_DIM : COLOUR_OFF;
    draw_rounded(&self->paint, box, 4, on ? COLOUR_ACCENT : rim);
    if (on)
        draw_icon(&self->paint, ICON_CHECK, box, 14, COLOUR_WHITE);
    else
        draw_rounded(&self->paint, inset(box, 1, 1), 3, COLOUR_WELL);
    cut_left(&rest, 8);
    draw_text(&self->paint, label, FONT_BODY, rest, ALIGN_LEFT, COLOUR_TEXT);
    return ui_clicked(self, area);
}

static bool show_swatch(ui *self, rect area, colour paint, bool chosen) {
    const rect disc = centred(area, 16, 16);
    if (chosen || ui_hovers(self, area))
        draw_ring(&self->paint, disc.x + 8, disc.y + 8, 12, 2, chosen ? COLOUR_ACCENT_LIGHT : COLOUR_OFF);
    draw_rounded(&self->paint, inset(disc, -1, -1), 9, COLOUR_OFF);
    draw_rounded(&self->paint, disc, 8, paint);
    return ui_clicked(self, area);
}

bool ui_swatches(ui *self, rect area, colour *chosen) {
    static const colour swatches[] = {COLOUR_WHITE, 0x808080, COLOUR_BLACK, 0x00b140, 0xe6007e};
    const int count = SDL_arraysize(swatches);
    bool clicked = false;
    for (int i = 0; i < count; i++)
        if (show_swatch(self, column_of(area, i, count, 0), swatches[i], *chosen == swatches[i])) {
            *chosen = swatches[i];
            clicked = true;
        }
    return clicked;
}

int ui_choice(ui *self, rect area, const char *const *labels, int count, int chosen) {
    int clicked = -1;
    draw_rounded(&self->paint, area, CORNER + 1, COLOUR_WELL);
    for (int i = 0; i < count; i++)
        if (ui_button(self, column_of(inset(area, 2, 2), i, count, 2), (button){labels[i], .chosen = i == chosen}))
            clicked = i;
    return clicked;
}

bool ui_slider(ui *self, rect area, float *share) {
    const rect track = centred(area, area.w - 14, 4);
    const bool held = ui_holds(self, area);
    *share = SDL_clamp(held ? (self->pointer.x - track.x) / track.w : *share, 0, 1);
    const rect filled = {track.x, track.y, track.w * *share, track.h};
    draw_rounded(&self->paint, track, 2, COLOUR_HOVER);
    draw_rounded(&self->paint, filled, 2, COLOUR_ACCENT_LIGHT);
    draw_rounded(&self->paint, (rect){roundf(filled.x + filled.w) - 7, track.y - 5, 14, 14}, 7,
                 held || ui_hovers(self, area) ? COLOUR_WHITE : COLOUR_KNOB);
    return held;
}

void ui_scroll(ui *self, rect area, float content_height, float *offset) {
    const rect track = {area.x + area.w - 10, area.y, 10, area.h};
    if (ui_hovers(self, area))
        *offset -= WHEEL_STEP * self->wheel;
    if (ui_holds(self, track))
        *offset = (self->pointer.y - area.y) / area.h * content_height - area.h / 2;
    *offset = roundf(fmaxf(fminf(*offset, content_height - area.h), 0));
    if (content_height <= area.h)
        return;
    const float height = fmaxf(area.h * area.h / content_height, 24);
    const rect bar = {track.x + 3, area.y + (area.h - height) * *offset / (content_height - area.h), 4, height};
    draw_rounded(&self->paint, inset(bar, 0, 3), 2, ui_hovers(self, track) ? COLOUR_DIM : COLOUR_OFF);
}
