// Errors from batch means. With m batches of b draws among n, and their means y about the common mean,
//
//     Sigma = b sum(y y^T) / (m - 1)               side by side; the draws that fill no batch are left out
//     Sigma = b sum(y y^T) / m x n / (n - b)       overlapping
//
// estimates n times the covariance of the mean. So MCSE = sqrt(Sigma / n), and ESS = n variance / Sigma.
#include "mcmc/draws.h"
#include "mcmc/matrix.h"

#include <math.h>
#include <stdlib.h>

// The series of consecutive parameters, and room to work on them.
typedef struct batched {
    mcmc_series *series;
    int side;
    bool overlapping;
    double *means;  // side x draws
    double *matrix; // side x side
} batched;

static size_t batch_means(const mcmc_series *series, size_t length, size_t step, double *means) {
    size_t count = 0;
    for (size_t chain = 0; chain < series->chains; chain++) {
        const double *values = series->values + chain * series->count;
        double sum = 0;
        for (size_t end = 1, next = length; end <= series->count; end++) {
            sum += values[end - 1] - (end > length ? values[end - 1 - length] : 0);
            if (end == next) {
                means[count++] = sum / (double)length;
                next += step;
            }
        }
    }
    return count;
}

// det(Sigma)^(1 / side), or 0 if it is singular. Batches of one give the sample covariance.
static double spread(const batched *work, size_t length) {
    const size_t size = series_size(work->series), side = (size_t)work->side;
    size_t count = 0;
    for (size_t i = 0; i < side; i++)
        count = batch_means(&work->series[i], length, work->overlapping ? 1 : length, work->means + i * size);
    const double divisor =
        work->overlapping ? (double)count * (double)(size - length) / (double)size : (double)count - 1;
    for (size_t i = 0; i < side; i++)
        for (size_t j = 0; j <= i; j++)
            work->matrix[i * side + j] =
                (double)length * cutout_dot(work->means + i * size, work->means + j * size, count) / divisor;
    if (!cutout_cholesky(work->matrix, work->side))
        return 0;
    double log_determinant = 0;
    for (size_t i = 0; i < side; i++)
        log_determinant += 2 * log(work->matrix[i * side + i]);
    return exp(log_determinant / work->side);
}

typedef struct lengths {
    size_t least, most;
} lengths;

static lengths lengths_for(size_t count, cutout_batch_size size) {
    const size_t square_root = (size_t)sqrt((double)count), cube_root = (size_t)cbrt((double)count + 0.5);
    if (size == CUTOUT_BATCH_SCANNED)
        return (lengths){cube_root, 2 * square_root < count / 2 ? 2 * square_root : count / 2};
    return size == CUTOUT_BATCH_CUBE_ROOT ? (lengths){cube_root, cube_root} : (lengths){square_root, square_root};
}

typedef struct errors {
    double mcse, ess;
} errors;

// A scan doubles the length in about eight steps.
static errors largest_errors(const batched *work, lengths range) {
    double largest = 0;
    for (size_t length = range.least; length <= range.most; length += 1 + length / 11)
        largest = fmax(largest, spread(work, length));
    const double size = (double)series_size(work->series), variance = spread(work, 1);
    return (errors){sqrt(largest / size), variance > 0 ? size * variance / largest : 0};
}

static cutout_status find_errors(const cutout_draws *draws, int first, int side, cutout_batching batching,
                                 const void *result, errors *found, cutout_error *error) {
    if ((unsigned)batching.size > CUTOUT_BATCH_SCANNED)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "batching.size is unknown");
    batched work = {calloc((size_t)side, sizeof *work.series), side, batching.overlapping, NULL, NULL};
    if (!work.series)
        return cutout_set_error(error, CUTOUT_ERROR_MEMORY, "out of memory for %d parameters", side);
    cutout_status status = CUTOUT_OK;
    for (int i = 0; i < side && status == CUTOUT_OK; i++)
        status = cutout_take_series(draws, first + i, result, &work.series[i], error);
    if (status != CUTOUT_OK)
        goto done;

    const lengths range = lengths_for(work.series->count, batching.size);
    work.means = calloc(series_size(work.series), (size_t)side * sizeof *work.means);
    work.matrix = calloc((size_t)side * side, sizeof *work.matrix);
    if (!work.means || !work.matrix)
        status = cutout_set_error(error, CUTOUT_ERROR_MEMORY, "out of memory for batch means");
    else if (work.series->chains * (work.series->count / range.most) <= (size_t)side)
        status =
            cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "draws.count gives too few batches for %d parameters", side);
    else
        *found = largest_errors(&work, range);
done:
    for (int i = 0; i < side; i++)
        free(work.series[i].values);
    free(work.series);
    free(work.means);
    free(work.matrix);
    return status;
}

cutout_status cutout_mcse(const cutout_draws *draws, int parameter, cutout_batching batching, double *mcse,
                          cutout_error *error) {
    errors found = {0};
    const cutout_status status = find_errors(draws, parameter, 1, batching, mcse, &found, error);
    if (status == CUTOUT_OK)
        *mcse = found.mcse;
    return status;
}

static cutout_status find_ess(const cutout_draws *draws, int first, int side, cutout_batching batching, double *ess,
                              cutout_error *error) {
    errors found = {0};
    const cutout_status status = find_errors(draws, first, side, batching, ess, &found, error);
    if (status == CUTOUT_OK)
        *ess = found.ess;
    return status;
}

cutout_status cutout_batch_ess(const cutout_draws *draws, int parameter, cutout_batching batching, double *ess,
                               cutout_error *error) {
    return find_ess(draws, parameter, 1, batching, ess, error);
}

cutout_status cutout_multivariate_ess(const cutout_draws *draws, cutout_batching batching, double *ess,
                                      cutout_error *error) {
    return find_ess(draws, 0, draws && draws->parameters > 0 ? draws->parameters : 1, batching, ess, error);
}
