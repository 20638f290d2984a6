// Every shape is filled row by row, in the target's coordinates. A pixel belongs to a shape when its centre does.
#include "project/paint.h"

#include <cutout/segment.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct point {
    double x, y;
} point;

// The pixels from `first` up to, but without, `end`.
typedef struct span {
    int first, end;
} span;

// The pixels, of the `length` from `start`, whose centres lie from `low` up to `high`.
static span covered(double low, double high, int start, int length) {
    const double first = fmin(fmax(ceil(low - 0.5), start), start + length);
    return (span){(int)first, (int)fmin(fmax(ceil(high - 0.5), first), start + length)};
}

static span rows_between(const paint_target *target, double top, double bottom) {
    return covered(top, bottom, target->clip.y, target->clip.height);
}

static span columns_between(const paint_target *target, double left, double right) {
    return covered(left, right, target->clip.x, target->clip.width);
}

static void fill(const cutout_image *image, int y, span columns, int value) {
    if (image->pixels)
        memset(cutout_image_row(image, y) + columns.first, value, (size_t)(columns.end - columns.first));
}

static point centre_of(const paint_target *target, mark_pair pixel) {
    const placement *photo = &target->photo;
    return (point){photo->x + photo->scale * (pixel.x + 0.5), photo->y + photo->scale * (pixel.y + 0.5)};
}

// Where the line from a to b crosses the height y, if it does.
static bool crosses(point a, point b, double y, double *x) {
    if ((a.y <= y) == (b.y <= y))
        return false;
    *x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    return true;
}

static void brush_row(const paint_target *target, mark_kind kind, int y, span columns) {
    static const int labels[] = {[MARK_KEEP] = 255, [MARK_REMOVE] = 0, [MARK_ERASE] = CUTOUT_UNDECIDED};
    if (kind != MARK_EDGE)
        fill(&target->labels, y, columns, labels[kind]);
    if (kind == MARK_EDGE || kind == MARK_ERASE)
        fill(&target->edges, y, columns, kind == MARK_EDGE ? 255 : 0);
}

// A round brush moved from a to b leaves a convex shape, bounded by two circles and the two lines that touch both.
static void paint_segment(const paint_target *target, mark_kind kind, point a, point b, double radius) {
    const double length = fmax(hypot(b.x - a.x, b.y - a.y), 1e-9);
    const point ends[] = {a, b}, normal = {(a.y - b.y) * radius / length, (b.x - a.x) * radius / length};
    const span rows = rows_between(target, fmin(a.y, b.y) - radius, fmax(a.y, b.y) + radius);
    for (int y = rows.first; y < rows.end; y++) {
        double left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 2; i++) {
            const double rise = y + 0.5 - ends[i].y, side = i ? 1 : -1;
            if (fabs(rise) <= radius) {
                const double half = sqrt(radius * radius - rise * rise);
                left = fmin(left, ends[i].x - half);
                right = fmax(right, ends[i].x + half);
            }
            double x = 0;
            if (crosses((point){a.x + side * normal.x, a.y + side * normal.y},
                        (point){b.x + side * normal.x, b.y + side * normal.y}, y + 0.5, &x)) {
                left = fmin(left, x);
                right = fmax(right, x);
            }
        }
        brush_row(target, kind, y, columns_between(target, left, right));
    }
}

static void paint_stroke(const paint_target *target, const mark *stroke) {
    const double radius = fmax(stroke->size * target->photo.scale, 1) / 2;
    for (size_t i = 0; i < stroke->count; i++)
        paint_segment(target, stroke->kind, centre_of(target, stroke->pairs[i ? i - 1 : 0]),
                      centre_of(target, stroke->pairs[i]), radius);
}

// No run passes the end of its row.
static void paint_runs(const paint_target *target, const mark *map) {
    const cutout_image *image = map->kind == MARK_TRIMAP ? &target->labels : &target->edges;
    const placement *photo = &target->photo;
    int x = 0, y = 0;
    for (size_t i = 0; i < map->count; i++) {
        const int end = x + map->pairs[i].length;
        const span rows = rows_between(target, photo->y + photo->scale * y, photo->y + photo->scale * (y + 1));
        const span columns = columns_between(target, photo->x + photo->scale * x, photo->x + photo->scale * end);
        for (int row = rows.first; row < rows.end; row++)
            fill(image, row, columns, map->pairs[i].value);
        x = end % map->size;
        y += end / map->size;
    }
}

static void rule_out(unsigned char *labels, span columns) {
    for (int x = columns.first; x < columns.end; x++)
        labels[x] = labels[x] >= CUTOUT_FOREGROUND_MIN ? labels[x] : 0;
}

typedef struct crossing {
    double x;
    int direction;
} crossing;

static int compare_crossings(const void *a, const void *b) {
    const double left = ((const crossing *)a)->x, right = ((const crossing *)b)->x;
    return (left > right) - (left < right);
}

// Inside is wherever the line winds round, so a lasso that overshoots its start cuts no hole.
static bool paint_lasso(const paint_target *target, const mark *lasso, app_error *error) {
    crossing *crossings = malloc(lasso->count * sizeof *crossings);
    if (!crossings)
        return app_fail_memory(error);
    for (int y = target->clip.y; y < target->clip.y + target->clip.height; y++) {
        size_t count = 0;
        point a = centre_of(target, lasso->pairs[lasso->count - 1]);
        for (size_t i = 0; i < lasso->count; i++) {
            const point b = centre_of(target, lasso->pairs[i]);
            if (crosses(a, b, y + 0.5, &crossings[count].x))
                crossings[count++].direction = b.y > a.y ? 1 : -1;
            a = b;
        }
        qsort(crossings, count, sizeof *crossings, compare_crossings);
        unsigned char *labels = cutout_image_row(&target->labels, y);
        double left = -INFINITY;
        int turns = 0;
        for (size_t i = 0; i < count; i++) {
            if (!turns)
                rule_out(labels, columns_between(target, left, crossings[i].x));
            turns += crossings[i].direction;
            left = crossings[i].x;
        }
        rule_out(labels, columns_between(target, left, INFINITY));
    }
    free(crossings);
    return true;
}

void paint_clear(const paint_target *target) {
    for (int y = target->clip.y; y < target->clip.y + target->clip.height; y++)
        brush_row(target, MARK_ERASE, y, columns_between(target, -INFINITY, INFINITY));
}

bool paint_marks(const paint_target *target, const mark *newest, app_error *error) {
    const mark **order = marks_in_order(newest), *lasso = marks_lasso(newest);
    if (!order)
        return app_fail_memory(error);
    for (const mark **next = order; *next; next++) {
        if (mark_is_stroke((*next)->kind))
            paint_stroke(target, *next);
        else if (mark_is_map((*next)->kind))
            paint_runs(target, *next);
    }
    free((void *)order);
    return !lasso || target->without_lasso || !target->labels.pixels || paint_lasso(target, lasso, error);
}
