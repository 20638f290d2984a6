// Gaussian boson sampling with ordering s: 0 for positive-P, 1/2 for Wigner, 1 for Q. Arrays are samples by modes.
//
// An input with n photons and coherence m is, from unit normals w1 and w2,
//     x = w1 sqrt((n + m + s) / 2),   y = w2 sqrt((n - m + s) / 2),   alpha = x + i y,   beta = x - i y,
// where a root can be imaginary. Alpha passes through the network T, and beta through its conjugate. With s > 0 beta is
// alpha's conjugate throughout, and loss lets in the noise B w, with B B^H = (s / 2) (I - T T^H).
// A mode then has alpha beta - s photons and, in positive-P, clicks with probability P = 1 - exp(-alpha beta).
#include "random/bijection.cl"
#include "random/bits.cl"

typedef double2 complex_number;

#define ONE ((complex_number)(1, 0))

static inline complex_number times(complex_number a, complex_number b) {
    return (complex_number)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

static inline complex_number conjugate(complex_number a) {
    return (complex_number)(a.x, -a.y);
}

// The seed is in the key and the stage in the counter, so no two stages or seeds share a block.
enum { STAGE_INPUT, STAGE_LOSS };

static inline double2 normals(ulong4 key, int stage, int ensemble, int sample, int mode) {
    const random_counter counter = {{stage, ensemble, sample, mode}};
    const random_counter bits = random_bijection(counter, random_key_from_id(key, 0));
    return random_normal_doubles(bits.v[0], bits.v[1]);
}

// Each kernel's items are modes along x, and samples or runs of them along y.

// `roots` holds the two roots of each mode. Loss noise is drawn for the first `rank` modes.
kernel void draw(ulong4 key, int ensemble, int modes, int rank, global const complex_number *roots,
                 global complex_number *alpha, global complex_number *beta, global complex_number *noise) {
    const int mode = get_global_id(0), sample = get_global_id(1);
    if (mode >= modes)
        return;
    const size_t at = (size_t)sample * modes + mode;
    const double2 w = normals(key, STAGE_INPUT, ensemble, sample, mode);
    const complex_number x = w.x * roots[2 * mode], iy = times((complex_number)(0, w.y), roots[2 * mode + 1]);
    alpha[at] = x + iy;
    beta[at] = x - iy;
    if (mode < rank)
        noise[at] = normals(key, STAGE_LOSS, ensemble, sample, mode);
}

// Only the first `lit` modes enter with any amplitude. `loss` is B for s = 2.
kernel void transmit(int modes, int lit, int rank, double s, global const complex_number *network,
                     global const complex_number *loss, global const complex_number *alpha,
                     global const complex_number *beta, global const complex_number *noise,
                     global complex_number *photons, global complex_number *clicks) {
    const int mode = get_global_id(0);
    if (mode >= modes)
        return;
    const size_t start = get_global_id(1) * modes, row = (size_t)mode * modes;
    complex_number a = 0, b = 0;
    for (int k = 0; k < lit; k++)
        a += times(network[row + k], alpha[start + k]);
    for (int k = 0; k < rank; k++)
        a += sqrt(s / 2) * times(loss[row + k], noise[start + k]);
    if (s > 0)
        b = conjugate(a);
    else
        for (int k = 0; k < lit; k++)
            b += times(conjugate(network[row + k]), beta[start + k]);

    const complex_number number = times(a, b);
    photons[start + mode] = number - s * ONE;
    if (s == 0)
        clicks[start + mode] = ONE - exp(-number.x) * (complex_number)(cos(number.y), -sin(number.y));
}

// Sums row k of the results over a run of samples. In place of the total clicks it gives their generating function,
// the product of 1 - P + P z over the modes, at z = exp(2 pi i k / (modes + 1)).
kernel void measure(int modes, int samples, int run, double s, global const complex_number *photons,
                    global const complex_number *clicks, global complex_number *sums) {
    const int k = get_global_id(0), first = get_global_id(1) * run;
    if (k > modes)
        return;
    const complex_number z = (complex_number)(cospi(2.0 * k / (modes + 1)), sinpi(2.0 * k / (modes + 1)));
    complex_number photon_sum = 0, moment_sum = 0, click_sum = 0, joint_sum = 0, only_sum = 0, generating_sum = 0;
    for (int sample = first; sample < first + min(run, samples - first); sample++) {
        global const complex_number *n = photons + (size_t)sample * modes, *p = clicks + (size_t)sample * modes;
        complex_number moment = ONE, joint = ONE, dark = ONE, generating = ONE;
        for (int mode = 0; mode < k; mode++)
            moment = times(moment, n[mode]);
        moment_sum += moment;
        photon_sum += n[min(k, modes - 1)];
        if (s > 0)
            continue;
        for (int mode = 0; mode < modes; mode++) {
            if (mode < k)
                joint = times(joint, p[mode]);
            else
                dark = times(dark, ONE - p[mode]);
            generating = times(generating, ONE + times(p[mode], z - ONE));
        }
        click_sum += p[min(k, modes - 1)];
        joint_sum += joint;
        only_sum += times(joint, dark);
        generating_sum += generating;
    }
    const complex_number row[] = {photon_sum, moment_sum, click_sum, joint_sum, only_sum, generating_sum};
    const int measures = sizeof row / sizeof row[0];
    for (int i = 0; i < measures; i++)
        sums[(get_global_id(1) * (modes + 1) + k) * measures + i] = row[i];
}
