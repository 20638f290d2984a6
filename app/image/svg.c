// The subject's outline as one SVG path, with a closed loop for each piece and each hole.
//
// A loop follows the cracks between covered and uncovered pixels, with the subject on its right, so holes wind the
// other way. Each crack gives the point between the two pixels' centres where coverage crosses a half. A straight
// segment goes on while its direction stays inside the cone that passes within `tolerance` of all its points.
#include "image/codec.h"
#include "image/coverage.h"

#include <math.h>
#include <stdlib.h>

// In pixels. The outline of a hard mask stays 0.35 from every centre, so drawing it gives that mask back.
static const double tolerance = 0.25;

typedef struct point {
    double x, y;
} point;

typedef struct pen {
    byte_array *text;
    point anchor, last; // the ends of the open segment
    double heading;     // angles are measured from this one, so that they do not wrap round
    double low, high;   // the cone; all directions until a point is `tolerance` away
    double reach;       // from the anchor to the last point
} pen;

static void put_anchor(pen *line, char command, point at) {
    bytes_print(line->text, "%c%.10g %.10g", command, round(100 * at.x) / 100, round(100 * at.y) / 100);
    *line = (pen){.text = line->text, .anchor = at, .last = at};
}

static bool extend(pen *line, point to) {
    const double dx = to.x - line->anchor.x, dy = to.y - line->anchor.y, reach = hypot(dx, dy);
    if (line->reach <= tolerance) {
        line->heading = atan2(dy, dx);
        line->low = -M_PI;
        line->high = M_PI;
    }
    const double angle = remainder(atan2(dy, dx) - line->heading, 2 * M_PI);
    if (angle < line->low || angle > line->high || reach < line->reach)
        return false;
    const double spread = reach > tolerance ? asin(tolerance / reach) : M_PI;
    line->low = fmax(line->low, angle - spread);
    line->high = fmin(line->high, angle + spread);
    line->reach = reach;
    line->last = to;
    return true;
}

static void draw_to(pen *line, point to) {
    if (!extend(line, to)) {
        put_anchor(line, 'L', line->last);
        extend(line, to);
    }
}

// One side of a covered pixel, and the direction along it. The pixel beyond it is at (x + dy, y - dx).
typedef struct crack {
    int x, y, dx, dy;
} crack;

typedef struct tracer {
    coverage subject;
    int width, height;
    unsigned char *traced; // whether the crack above a pixel is part of a loop yet
    byte_array *text;
} tracer;

static bool is_within(const tracer *map, int x, int y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

static bool is_covered(const tracer *map, int x, int y) {
    return is_within(map, x, y) && coverage_at(map->subject, x, y) >= HALF_COVERED;
}

static point crossing(const tracer *map, crack at) {
    double share = 0.5;
    if (is_within(map, at.x + at.dy, at.y - at.dx)) {
        const int inside = coverage_at(map->subject, at.x, at.y);
        share = (inside - 127.5) / (inside - coverage_at(map->subject, at.x + at.dy, at.y - at.dx));
    }
    return (point){at.x + 0.5 + share * at.dy, at.y + 0.5 - share * at.dx};
}

// Pixels that touch at a corner are one piece.
static crack next_crack(const tracer *map, crack at) {
    const int x = at.x + at.dx, y = at.y + at.dy;
    if (is_covered(map, x + at.dy, y - at.dx))
        return (crack){x + at.dy, y - at.dx, at.dy, -at.dx};
    return is_covered(map, x, y) ? (crack){x, y, at.dx, at.dy} : (crack){at.x, at.y, -at.dy, at.dx};
}

static void trace_loop(const tracer *map, crack start) {
    pen line = {.text = map->text};
    put_anchor(&line, 'M', crossing(map, start));
    crack at = start;
    do {
        if (at.dx == 1)
            map->traced[(size_t)at.y * map->width + at.x] = true;
        at = next_crack(map, at);
        draw_to(&line, crossing(map, at));
    } while (at.x != start.x || at.y != start.y || at.dx != start.dx);
    bytes_print(map->text, "Z\n");
}

// The next pixel of the row, from x on, that may have a crack above it; else the width.
static int next_candidate(const tracer *map, int x, int y) {
    return y ? coverage_next_change(map->subject, x, y, map->width) : x;
}

bool encode_svg(encoder *job) {
    const cutout_image *image = &job->picture->image;
    const tracer map = {coverage_of(image), image->width, image->height, calloc(pixel_count(image), 1), job->file};
    if (!map.traced)
        return app_fail_memory(job->error);
    bytes_print(job->file,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
                "<path fill-rule=\"evenodd\" d=\"",
                map.width, map.height, map.width, map.height);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; (x = next_candidate(&map, x, y)) < map.width; x++)
            if (is_covered(&map, x, y) && !map.traced[(size_t)y * map.width + x])
                trace_loop(&map, (crack){x, y, 1, 0});
    bytes_print(job->file, "\"/>\n</svg>\n");
    free(map.traced);
    return true;
}
