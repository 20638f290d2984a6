// What a lossy network lets in, by Cholesky's method with pivoting, since I - T T^H is often singular.
#include "simulator.h"

// What rounding leaves of a unitary's I - T T^H is below this.
#define TOLERANCE 1e-10

static void find_loss(const double complex *network, size_t modes, double complex *loss) {
    for (size_t i = 0; i < modes; i++)
        for (size_t j = 0; j < modes; j++) {
            loss[i * modes + j] = i == j;
            for (size_t k = 0; k < modes; k++)
                loss[i * modes + j] -= network[i * modes + k] * conj(network[j * modes + k]);
        }
}

static size_t largest_diagonal(const double complex *matrix, size_t modes) {
    size_t largest = 0;
    for (size_t i = 1; i < modes; i++)
        if (creal(matrix[i * modes + i]) > creal(matrix[largest * modes + largest]))
            largest = i;
    return largest;
}

int boson_factor_loss(const double complex *network, int modes, double complex *work, double complex *factor) {
    const size_t size = (size_t)modes;
    double complex *const rest = work;
    find_loss(network, size, rest);
    for (size_t i = 0; i < size * size; i++)
        factor[i] = 0;

    size_t rank = 0;
    for (; rank < size; rank++) {
        const size_t pivot = largest_diagonal(rest, size);
        const double complex diagonal = rest[pivot * size + pivot];
        if (!(creal(diagonal) > TOLERANCE))
            break;
        for (size_t i = 0; i < size; i++)
            factor[i * size + rank] = rest[i * size + pivot] / csqrt(creal(diagonal));
        for (size_t i = 0; i < size; i++)
            for (size_t j = 0; j < size; j++)
                rest[i * size + j] -= factor[i * size + rank] * conj(factor[j * size + rank]);
    }
    // Without gain the matrix is positive semidefinite, so nothing that remains is larger than the last pivot.
    for (size_t i = 0; i < size * size; i++)
        if (!(cabs(rest[i]) <= 2 * TOLERANCE))
            return -1;
    return (int)rank;
}
