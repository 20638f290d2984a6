#include "gui/draw.h"

#include "base/names.h"

#include <math.h>

typedef struct sprite sprite;

extern const struct cutout_embedded_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} window_assets[];

byte_array embedded_asset(const char *name) {
    const struct cutout_embedded_file *file = window_assets;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return (byte_array){.data = (unsigned char *)file->bytes, .size = file->size};
}

colour faded(colour opaque, float opacity) {
    return opaque | (colour)lroundf(255 * (1 - opacity)) << 24;
}

static SDL_Color to_sdl(colour paint) {
    return (SDL_Color){(Uint8)(paint >> 16), (Uint8)(paint >> 8), (Uint8)paint, (Uint8)(255 - (paint >> 24))};
}

static void forget_sprite(sprite *unwanted) {
    free(unwanted->key);
    if (unwanted->texture)
        SDL_DestroyTexture(unwanted->texture);
    *unwanted = (sprite){0};
}

void painter_free(painter *self) {
    for (int i = 0; i < MAX_SPRITES; i++)
        forget_sprite(&self->sprites[i]);
    for (font face = 0; face < FONTS; face++) {
        TTF_CloseFont(self->fonts[face]);
        self->fonts[face] = NULL;
    }
}

static int whole_pixels(const painter *self, float points) {
    return (int)lroundf(points * self->scale);
}

bool painter_set_scale(painter *self, float scale) {
    static const float sizes[FONTS] = {12, 13, 13, 20};
    painter_free(self);
    self->scale = scale;
    for (font face = 0; face < FONTS; face++) {
        const byte_array file = embedded_asset(face < FONT_STRONG ? "regular" : "semibold");
        self->fonts[face] =
            TTF_OpenFontRW(SDL_RWFromConstMem(file.data, (int)file.size), true, whole_pixels(self, sizes[face]));
        if (!self->fonts[face])
            return false;
        TTF_SetFontHinting(self->fonts[face], TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return true;
}

// Takes over the key. A sprite that is not in the cache comes back empty, in place of the one longest unused.
static sprite *find_sprite(painter *self, char *key) {
    sprite *found = self->sprites;
    for (sprite *each = self->sprites; each < self->sprites + MAX_SPRITES; each++) {
        if (each->key && strcmp(each->key, key) == 0) {
            free(key);
            each->last_use = ++self->uses;
            return each;
        }
        found = each->last_use < found->last_use ? each : found;
    }
    forget_sprite(found);
    *found = (sprite){.key = key, .last_use = ++self->uses};
    return found;
}

// Takes over the surface, which may be null.
static void fill_sprite(const painter *self, sprite *empty, SDL_Surface *surface) {
    if (!surface)
        return;
    empty->texture = SDL_CreateTextureFromSurface(self->renderer, surface);
    empty->width = surface->w;
    empty->height = surface->h;
    SDL_FreeSurface(surface);
}

// Frees the picture.
static void fill_sprite_with_coverage(const painter *self, sprite *empty, picture *coverage) {
    const cutout_image *image = &coverage->image;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, image->width, image->height, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; surface && i < image->width * image->height; i++)
        ((Uint32 *)surface->pixels)[i] = (Uint32)((const Uint8 *)image->pixels)[i] << 24 | COLOUR_WHITE;
    fill_sprite(self, empty, surface);
    picture_free(coverage);
}

static void put_sprite(const painter *self, const sprite *image, const SDL_Rect *part, int x, int y, colour paint) {
    const SDL_Color tint = to_sdl(paint);
    if (self->muted || !image->texture)
        return;
    SDL_SetTextureColorMod(image->texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(image->texture, tint.a);
    SDL_RenderCopy(self->renderer, image->texture, part,
                   &(SDL_Rect){x, y, part ? part->w : image->width, part ? part->h : image->height});
}

SDL_Rect to_pixels(const painter *self, rect area) {
    const int x = whole_pixels(self, area.x), y = whole_pixels(self, area.y);
    return (SDL_Rect){x, y, whole_pixels(self, area.x + area.w) - x, whole_pixels(self, area.y + area.h) - y};
}

void draw_clip(painter *self, const rect *area) {
    const SDL_Rect pixels = to_pixels(self, area ? *area : (rect){0});
    if (!self->muted)
        SDL_RenderSetClipRect(self->renderer, area ? &pixels : NULL);
}

static void fill_pixels(const painter *self, SDL_Rect area, colour paint) {
    const SDL_Color tint = to_sdl(paint);
    if (self->muted || area.w <= 0 || area.h <= 0)
        return;
    SDL_SetRenderDrawBlendMode(self->renderer, tint.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(self->renderer, tint.r, tint.g, tint.b, tint.a);
    SDL_RenderFillRect(self->renderer, &area);
}

void draw_fill(painter *self, rect area, colour paint) {
    fill_pixels(self, to_pixels(self, area), paint);
}

void draw_frame(painter *self, rect area, float width, colour paint) {
    draw_fill(self, (rect){area.x, area.y, area.w, width}, paint);
    draw_fill(self, (rect){area.x, area.y + area.h - width, area.w, width}, paint);
    draw_fill(self, (rect){area.x, area.y + width, width, area.h - 2 * width}, paint);
    draw_fill(self, (rect){area.x + area.w - width, area.y + width, width, area.h - 2 * width}, paint);
}

// In pixels. A ring as wide as its radius is a disc.
static const sprite *ring_sprite(painter *self, int radius, float width) {
    sprite *ring = find_sprite(self, text_format("ring %d %g", radius, width));
    picture coverage;
    if (ring->texture || !picture_create(&coverage, 2 * radius, 2 * radius, CUTOUT_GREY, NULL))
        return ring;
    for (int y = 0; y < 2 * radius; y++)
        for (int x = 0; x < 2 * radius; x++) {
            const float depth = (float)radius - hypotf((float)(x - radius) + 0.5F, (float)(y - radius) + 0.5F);
            cutout_image_row(&coverage.image, y)[x] =
                (unsigned char)(255 * SDL_clamp(fminf(depth, width - depth) + 0.5F, 0, 1));
        }
    fill_sprite_with_coverage(self, ring, &coverage);
    return ring;
}

void draw_rounded(painter *self, rect area, float radius, colour paint) {
    const SDL_Rect box = to_pixels(self, area);
    const int r = SDL_min(whole_pixels(self, radius), SDL_min(box.w, box.h) / 2);
    if (self->muted || r < 1) {
        fill_pixels(self, box, paint);
        return;
    }
    const sprite *disc = ring_sprite(self, r, (float)r + 1);
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner % 2, low = corner / 2;
        put_sprite(self, disc, &(SDL_Rect){right * r, low * r, r, r}, box.x + right * (box.w - r),
                   box.y + low * (box.h - r), paint);
    }
    fill_pixels(self, (SDL_Rect){box.x + r, box.y, box.w - 2 * r, r}, paint);
    fill_pixels(self, (SDL_Rect){box.x, box.y + r, box.w, box.h - 2 * r}, paint);
    fill_pixels(self, (SDL_Rect){box.x + r, box.y + box.h - r, box.w - 2 * r, r}, paint);
}

void draw_ring(painter *self, float x, float y, float radius, float width, colour paint) {
    const int r = SDL_max(whole_pixels(self, radius), 1);
    if (!self->muted)
        put_sprite(self, ring_sprite(self, r, width * self->scale), NULL, whole_pixels(self, x) - r,
                   whole_pixels(self, y) - r, paint);
}

// Four lines of vertices run along it. The outer two are transparent, which smooths its sides.
void draw_line(painter *self, SDL_FPoint from, SDL_FPoint to, float width, colour paint) {
    static const int triangles[] = {0, 1, 2, 1, 2, 3, 2, 3, 4, 3, 4, 5, 4, 5, 6, 5, 6, 7};
    const float length = hypotf(to.x - from.x, to.y - from.y), half = width * self->scale / 2;
    const float offsets[] = {-half - 0.5F, 0.5F - half, half - 0.5F, half + 0.5F};
    if (self->muted || length == 0)
        return;
    SDL_Vertex vertices[8];
    for (int i = 0; i < 8; i++) {
        const SDL_FPoint end = i % 2 ? to : from;
        const float aside = offsets[i / 2] / length;
        vertices[i] = (SDL_Vertex){
            .position = {end.x * self->scale + aside * (from.y - to.y), end.y * self->scale + aside * (to.x - from.x)},
            .color = to_sdl(i < 2 || i >= 6 ? paint | 0xff000000 : paint)};
    }
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(self->renderer, NULL, vertices, 8, triangles, SDL_arraysize(triangles));
}

void draw_icon(painter *self, icon shape, rect area, float side, colour paint) {
    const int pixels = whole_pixels(self, side);
    if (self->muted)
        return;
    sprite *image = find_sprite(self, text_format("icon %d %d", shape, pixels));
    picture coverage;
    if (!image->texture && picture_create(&coverage, pixels, pixels, CUTOUT_GREY, NULL)) {
        icon_render(shape, (1.1F + side / 36) * self->scale, &coverage.image);
        fill_sprite_with_coverage(self, image, &coverage);
    }
    const SDL_Rect box = to_pixels(self, area);
    put_sprite(self, image, NULL, box.x + (box.w - pixels) / 2, box.y + (box.h - pixels) / 2, paint);
}

float text_width(const painter *self, const char *text, font face) {
    int width = 0;
    TTF_SizeUTF8(self->fonts[face], text, &width, NULL);
    return (float)width / self->scale;
}

static SDL_Surface *render_shortened(const painter *self, const char *text, font face, float width) {
    char *shortened = text_printable(text_format("%s", text));
    for (int length = (int)strlen(text); length > 0 && text_width(self, shortened, face) > width + 1;) {
        length -= 1 + length / 32;
        while (length > 0 && (text[length] & 0xc0) == 0x80)
            length--;
        free(shortened);
        shortened = text_printable(text_format("%.*s\u2026", length, text));
    }
    SDL_Surface *surface = TTF_RenderUTF8_Blended(self->fonts[face], shortened, to_sdl(COLOUR_WHITE));
    free(shortened);
    return surface;
}

void draw_text(painter *self, const char *text, font face, rect area, alignment side, colour paint) {
    if (self->muted || !text[0])
        return;
    const SDL_Rect box = to_pixels(self, area);
    sprite *line = find_sprite(self, text_format("line %d %.0f %s", face, area.w, text));
    if (!line->texture)
        fill_sprite(self, line, render_shortened(self, text, face, area.w));
    put_sprite(self, line, NULL, box.x + (box.w - line->width) * (int)side / 2, box.y + (box.h - line->height) / 2,
               paint);
}

static const sprite *paragraph_sprite(painter *self, const char *text, font face, float width) {
    const int pixels = whole_pixels(self, width);
    sprite *lines = find_sprite(self, text_format("lines %d %d %s", face, pixels, text));
    if (!lines->texture)
        fill_sprite(self, lines,
                    TTF_RenderUTF8_Blended_Wrapped(self->fonts[face], text, to_sdl(COLOUR_WHITE), (Uint32)pixels));
    return lines;
}

void draw_paragraph(painter *self, const char *text, font face, rect area, colour paint) {
    put_sprite(self, paragraph_sprite(self, text, face, area.w), NULL, whole_pixels(self, area.x),
               whole_pixels(self, area.y), paint);
}

float paragraph_height(painter *self, const char *text, font face, float width) {
    return (float)paragraph_sprite(self, text, face, width)->height / self->scale;
}

SDL_Texture *texture_of_picture(const painter *self, const picture *source) {
    const cutout_image *image = &source->image;
    SDL_Texture *texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             image->width, image->height);
    if (!texture)
        return NULL;
    SDL_UpdateTexture(texture, NULL, image->pixels, 4 * image->width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}
