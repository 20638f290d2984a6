#include "mcmc/matrix.h"

#include <math.h>

// Separate sums let the compiler use vectors without reordering anything.
double cutout_dot(const double *a, const double *b, size_t count) {
    enum { SUMS = 8 };
    double sums[SUMS] = {0}, total = 0;
    size_t i = 0;
    for (; i + SUMS <= count; i += SUMS)
        for (int lane = 0; lane < SUMS; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        total += a[i] * b[i];
    for (int lane = 0; lane < SUMS; lane++)
        total += sums[lane];
    return total;
}

bool cutout_cholesky(double *matrix, int side) {
    for (int i = 0; i < side; i++) {
        double *row = matrix + (size_t)i * side;
        for (int j = 0; j <= i; j++) {
            const double *earlier = matrix + (size_t)j * side;
            const double rest = row[j] - cutout_dot(row, earlier, (size_t)j);
            if (j == i && !(rest > 0 && isfinite(rest)))
                return false;
            row[j] = j < i ? rest / earlier[j] : sqrt(rest);
        }
    }
    return true;
}
