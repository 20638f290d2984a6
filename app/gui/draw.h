// Shapes, icons and text. Lengths are in points, which the painter scales to whole pixels of the screen.
#ifndef APP_GUI_DRAW_H
#define APP_GUI_DRAW_H

#include "gui/icons.h"
#include "gui/rect.h"
#include "image/picture.h"

#include <SDL_ttf.h>

// Colours are 0xTTRRGGBB, where TT is transparency.
typedef uint32_t colour;
enum {
    COLOUR_PANEL = 0x22252c,
    COLOUR_WELL = 0x181a20,
    COLOUR_LINE = 0x373b46,
    COLOUR_CONTROL = 0x323640,
    COLOUR_HOVER = 0x3f4451,
    COLOUR_CHOSEN = 0x2b4674,
    COLOUR_ACCENT = 0x3574e8,
    COLOUR_ACCENT_HOVER = 0x4a86f5,
    COLOUR_ACCENT_LIGHT = 0x6aa1ff,
    COLOUR_TEXT = 0xeceef2,
    COLOUR_DIM = 0xa2a9b8,
    COLOUR_OFF = 0x636978,
    COLOUR_WHITE = 0xffffff,
    COLOUR_BLACK = 0,
    COLOUR_KNOB = 0xd5d9e2,
    COLOUR_TIP = 0x0e1014,
    COLOUR_CAUTION = 0xffc247,
    COLOUR_PROBLEM = 0x5c2129,
    COLOUR_PROBLEM_LIGHT = 0xffb3b9,
};

colour faded(colour opaque, float opacity);

typedef enum font { FONT_SMALL, FONT_BODY, FONT_STRONG, FONT_TITLE, FONTS } font;
typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

enum { MAX_SPRITES = 384 };

// Starts with just a renderer.
typedef struct painter {
    SDL_Renderer *renderer;
    float scale;
    bool muted; // lay out and take input, but draw nothing
    TTF_Font *fonts[FONTS];
    struct sprite {
        char *key;
        SDL_Texture *texture; // white, to be tinted
        int width, height;
        uint64_t last_use;
    } sprites[MAX_SPRITES];
    uint64_t uses;
} painter;

// A file of assets/ that is compiled into the program. It is borrowed.
byte_array embedded_asset(const char *name);

// Also drops the cached textures.
bool painter_set_scale(painter *self, float scale);
void painter_free(painter *self);

SDL_Rect to_pixels(const painter *self, rect area);

// Null ends the clipping.
void draw_clip(painter *self, const rect *area);

void draw_fill(painter *self, rect area, colour paint);
void draw_frame(painter *self, rect area, float width, colour paint); // inside the area
void draw_rounded(painter *self, rect area, float radius, colour paint);
void draw_ring(painter *self, float x, float y, float radius, float width, colour paint);
void draw_line(painter *self, SDL_FPoint from, SDL_FPoint to, float width, colour paint);
void draw_icon(painter *self, icon shape, rect area, float side, colour paint); // in the middle of the area

// One line, in the middle of the area's height, cut short with an ellipsis if it is too long.
void draw_text(painter *self, const char *text, font face, rect area, alignment side, colour paint);

// As many lines as it takes, from the area's top.
void draw_paragraph(painter *self, const char *text, font face, rect area, colour paint);

float text_width(const painter *self, const char *text, font face);
float paragraph_height(painter *self, const char *text, font face, float width);

// Null for a picture without pixels.
SDL_Texture *texture_of_picture(const painter *self, const picture *source);

#endif
