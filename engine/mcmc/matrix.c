#include "mcmc/matrix.h"

#include <math.h>
#include <stddef.h>

bool cutout_cholesky(double *matrix, int side) {
    for (int i = 0; i < side; i++) {
        double *row = matrix + (size_t)i * side;
        for (int j = 0; j <= i; j++) {
            const double *earlier = matrix + (size_t)j * side;
            double rest = row[j];
            for (int k = 0; k < j; k++)
                rest -= row[k] * earlier[k];
            if (j == i && !(rest > 0 && isfinite(rest)))
                return false;
            row[j] = j < i ? rest / earlier[j] : sqrt(rest);
        }
    }
    return true;
}
