// fmin() and fmax() for whole numbers.
#ifndef APP_BASE_NUMBERS_H
#define APP_BASE_NUMBERS_H

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

#endif
