// Outlines are on a grid of 24, with the commands M (move), L (line), Q (quadratic curve) and O (circle: x, y, radius).
#include "gui/icons.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GRID = 24, CURVE_STEPS = 12, CIRCLE_STEPS = 48 };

static const char *const outlines[ICONS] = {
    [ICON_NONE] = "",
    [ICON_OPEN] = "M3 19 L3 5 L9 5 L11 8 L19 8 L19 11 M3 19 L6.5 11 L22 11 L18.5 19 L3 19",
    [ICON_SAVE] = "M12 4 L12 15 M7.5 10.5 L12 15 L16.5 10.5 M4 15 L4 20 L20 20 L20 15",
    [ICON_UNDO] = "M9 4 L4 9 L9 14 M4 9 L14 9 Q20 9 20 14.5 Q20 20 14 20 L10 20",
    [ICON_REDO] = "M15 4 L20 9 L15 14 M20 9 L10 9 Q4 9 4 14.5 Q4 20 10 20 L14 20",
    [ICON_BIN] = "M4 7 L20 7 M9 7 L9 4 L15 4 L15 7 M6 7 L7 20 L17 20 L18 7 M10.3 11 L10.3 16 M13.7 11 L13.7 16",
    [ICON_BOX] =
        ("M3 7 L3 4 L6 4 M10.5 4 L13.5 4 M18 4 L21 4 L21 7 M21 11 L21 13 M21 17 L21 20 L18 20 M13.5 20 L10.5 20 "
         "M6 20 L3 20 L3 17 M3 13 L3 11"),
    [ICON_LASSO] =
        ("M5 14 Q2.5 12.5 2.5 10 Q3 3.5 12 3.5 Q21 3.5 21.5 10 Q21 16.5 12 16.5 Q10.5 16.5 9 16.2 O7 15.5 2.2 "
         "M7 18 Q7.5 20.5 5 22"),
    [ICON_KEEP] = "O12 12 9 M12 8 L12 16 M8 12 L16 12",
    [ICON_REMOVE] = "O12 12 9 M8 12 L16 12",
    [ICON_ERASER] = "M8 20 L3 15 L14 4 L21 11 L12 20 M8 20 L21 20 M8 10 L15 17",
    [ICON_EDGE] = "M5 21 Q8 14 3 7 M10 21 Q12 11 9 3 M14.5 21 Q14 11 18 4 M19 21 Q18.5 15 22 11",
    [ICON_HELP] = "O12 12 9.5 M9 9.5 Q9.3 7 12 7 Q15 7 15 9.5 Q15 11 13.4 11.8 Q12 12.5 12 13.8 M12 17 L12 17.1",
    [ICON_MINUS] = "M6 12 L18 12",
    [ICON_PLUS] = "M6 12 L18 12 M12 6 L12 18",
    [ICON_FIT] = "M4 9 L4 4 L9 4 M15 4 L20 4 L20 9 M20 15 L20 20 L15 20 M9 20 L4 20 L4 15",
    [ICON_LEFT] = "M15 5 L8 12 L15 19",
    [ICON_RIGHT] = "M9 5 L16 12 L9 19",
    [ICON_UP] = "M12 20 L12 5 M6 11 L12 5 L18 11",
    [ICON_CHECK] = "M5 12.5 L10 17.5 L19 7",
    [ICON_CLOSE] = "M6 6 L18 18 M18 6 L6 18",
    [ICON_WARNING] = "M12 3.5 L22 20.5 L2 20.5 L12 3.5 M12 10 L12 14 M12 17.3 L12 17.4",
    [ICON_FOLDER] = "M3 19 L3 5 L9 5 L11 8 L21 8 L21 19 L3 19",
    [ICON_PICTURE] = ("M5 4 L19 4 Q21 4 21 6 L21 18 Q21 20 19 20 L5 20 Q3 20 3 18 L3 6 Q3 4 5 4 O8.5 9.5 1.6 "
                      "M6 20 L15.5 11 L21 16"),
    [ICON_FILE] = "M5 3 L14 3 L19 8 L19 21 L5 21 L5 3 M14 3 L14 8 L19 8",
    [ICON_EYE] = "M2 12 Q12 -1 22 12 Q12 25 2 12 O12 12 2.8",
};

typedef struct pen_state {
    const cutout_image *coverage;
    float width, x, y;
} pen_state;

static void line_to(pen_state *pen, float x, float y) {
    const float dx = x - pen->x, dy = y - pen->y, squared_length = fmaxf(dx * dx + dy * dy, 1e-6F);
    for (int row = 0; row < pen->coverage->height; row++)
        for (int column = 0; column < pen->coverage->width; column++) {
            const float u = (float)column + 0.5F - pen->x, v = (float)row + 0.5F - pen->y;
            const float along = fminf(fmaxf((u * dx + v * dy) / squared_length, 0), 1);
            const float covered = fminf(pen->width / 2 + 0.5F - hypotf(u - along * dx, v - along * dy), 1);
            unsigned char *pixel = cutout_image_row(pen->coverage, row) + column;
            *pixel = (unsigned char)fmaxf(*pixel, 255 * covered);
        }
    pen->x = x;
    pen->y = y;
}

static void curve_to(pen_state *pen, const float *n) {
    const float x = pen->x, y = pen->y;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        const float t = (float)i / CURVE_STEPS, s = 1 - t;
        line_to(pen, s * s * x + 2 * s * t * n[0] + t * t * n[2], s * s * y + 2 * s * t * n[1] + t * t * n[3]);
    }
}

static void circle(pen_state *pen, const float *n) {
    pen->x = n[0] + n[2];
    pen->y = n[1];
    for (int i = 1; i <= CIRCLE_STEPS; i++) {
        const float angle = 2 * (float)M_PI * (float)i / CIRCLE_STEPS;
        line_to(pen, n[0] + n[2] * cosf(angle), n[1] + n[2] * sinf(angle));
    }
}

void icon_render(icon shape, float pen_width, const cutout_image *coverage) {
    pen_state pen = {.coverage = coverage, .width = pen_width};
    memset(coverage->pixels, 0, (size_t)coverage->width * (size_t)coverage->height);
    for (const char *next = outlines[shape]; *next; next += strspn(next, " ")) {
        const char command = *next++;
        float n[4];
        for (int i = 0; i < 4; i++) {
            char *end = NULL;
            n[i] = strtof(next, &end) * (float)coverage->width / GRID;
            next = end;
        }
        if (command == 'M')
            pen = (pen_state){coverage, pen_width, n[0], n[1]};
        else if (command == 'L')
            line_to(&pen, n[0], n[1]);
        else if (command == 'Q')
            curve_to(&pen, n);
        else
            circle(&pen, n);
    }
}
