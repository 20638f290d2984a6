// A line of text that can be typed in.
#include "gui/widgets.h"

#include <math.h>

void typing_start(typing *self, const void *owner, const char *text, size_t selected) {
    SDL_utf8strlcpy(self->text, text, sizeof self->text);
    self->owner = owner;
    self->entered = false;
    self->selected = SDL_min(selected, strlen(self->text));
    self->cursor = self->selected ? self->selected : strlen(self->text);
}

// Replaces the selection or, without one, the bytes from `start` to `end`.
static void replace(typing *self, size_t start, size_t end, const char *insert) {
    start = self->selected ? 0 : start;
    end = self->selected ? self->selected : end;
    const size_t added = strcspn(insert, "\r\n"), tail = strlen(self->text + end) + 1;
    if (start + added + tail > sizeof self->text)
        return;
    memmove(self->text + start + added, self->text + end, tail);
    memcpy(self->text + start, insert, added);
    self->cursor = start + added;
    self->selected = 0;
}

// Where the character before or after the cursor starts or ends.
static size_t neighbour(const typing *self, bool after) {
    size_t at = self->cursor;
    while (after ? self->text[at] != '\0' : at > 0) {
        at = after ? at + 1 : at - 1;
        if ((self->text[at] & 0xc0) != 0x80)
            break;
    }
    return at;
}

static bool take_shortcut(typing *self, SDL_Keycode key) {
    if (key == SDLK_a)
        self->cursor = self->selected = strlen(self->text);
    if (key == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        replace(self, self->cursor, self->cursor, pasted);
        SDL_free(pasted);
    }
    return key == SDLK_a || key == SDLK_v;
}

static void take_key(typing *self, SDL_Keycode key) {
    if (key == SDLK_BACKSPACE)
        replace(self, neighbour(self, false), self->cursor, "");
    if (key == SDLK_DELETE)
        replace(self, self->cursor, neighbour(self, true), "");
    if (key == SDLK_LEFT || key == SDLK_RIGHT)
        self->cursor = neighbour(self, key == SDLK_RIGHT);
    if (key == SDLK_HOME || key == SDLK_END)
        self->cursor = key == SDLK_END ? strlen(self->text) : 0;
    if (key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_HOME || key == SDLK_END)
        self->selected = 0;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        self->entered = true;
    if (key == SDLK_ESCAPE)
        self->owner = NULL;
}

bool typing_take(typing *self, const SDL_Event *event) {
    if (!self->owner || (event->type != SDL_TEXTINPUT && event->type != SDL_KEYDOWN))
        return false;
    if (event->type == SDL_TEXTINPUT)
        replace(self, self->cursor, self->cursor, event->text.text);
    else if (event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI))
        return take_shortcut(self, event->key.keysym.sym);
    else
        take_key(self, event->key.keysym.sym);
    return true;
}

static float width_of_start(const ui *self, size_t length) {
    char start[FIELD_SIZE];
    SDL_strlcpy(start, self->typed.text, length + 1);
    return text_width(&self->paint, start, FONT_BODY);
}

static void draw_typing(ui *self, rect area) {
    const typing *typed = &self->typed;
    const float cursor = width_of_start(self, typed->cursor), start = area.x - fmaxf(cursor + 2 - area.w, 0);
    const rect line = centred(area, area.w, 18);
    rect clip = {0};
    SDL_IntersectFRect(&area, &self->reach, &clip);
    draw_clip(&self->paint, &clip);
    draw_fill(&self->paint, (rect){start, line.y, width_of_start(self, typed->selected), line.h}, COLOUR_ACCENT);
    draw_text(&self->paint, typed->text, FONT_BODY, (rect){start, area.y, 1e5F, area.h}, ALIGN_LEFT, COLOUR_TEXT);
    draw_fill(&self->paint, (rect){start + cursor, line.y, 1, line.h}, COLOUR_WHITE);
    draw_clip(&self->paint, &self->reach);
}

const char *ui_field(ui *self, rect area, const void *owner, const char *text, const char *placeholder) {
    typing *typed = &self->typed;
    if (typed->owner != owner && ui_clicked(self, area))
        typing_start(typed, owner, text, strlen(text));
    const bool active = typed->owner == owner;
    draw_rounded(&self->paint, area, 5,
                 active                  ? COLOUR_ACCENT_LIGHT
                 : ui_hovers(self, area) ? COLOUR_OFF
                                         : COLOUR_LINE);
    draw_rounded(&self->paint, inset(area, 1, 1), 4, COLOUR_WELL);
    if (!active) {
        draw_text(&self->paint, text[0] ? text : placeholder, FONT_BODY, inset(area, 7, 0), ALIGN_LEFT,
                  text[0] ? COLOUR_TEXT : COLOUR_OFF);
        return NULL;
    }
    draw_typing(self, inset(area, 7, 0));
    if (!typed->entered && !(self->pressed && !contains(area, self->pointer)))
        return NULL;
    typed->owner = NULL;
    return typed->text;
}
