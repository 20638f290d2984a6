// What the ordered-logistic kernels are told about their arrays. This is OpenCL C and C at once.
#ifndef CUTOUT_ORDINAL_SHAPE_H
#define CUTOUT_ORDINAL_SHAPE_H

typedef struct ordinal_shape {
    int classes;
    int own_cuts;     // each row has its cuts; else `cuts` is a table with the four fields below for each class
    int predictors;   // or ORDINAL_GIVEN_LAMBDA
    int x_step;       // from one row of x to the next: 0 when all share one
    int y_step;       // likewise
    int cut_slots;    // the sums: slot 0 is log p, and slots 1 to K are the cuts' gradient unless this is 0...
    int beta_slot;    // ...the gradient of beta starts here, unless this is 0...
    int x_slot;       // ...and so does that of a shared row of x
    int slots;        // in all
    int rows_a_group; // of work items
} ordinal_shape;

enum { ORDINAL_GIVEN_LAMBDA = -1 };

static inline bool is_regression(const ordinal_shape *shape) {
    return shape->predictors != ORDINAL_GIVEN_LAMBDA;
}

enum { CLASS_LOW, CLASS_HIGH, CLASS_GAP_TERM, CLASS_GAP_SLOPE, CLASS_FIELDS };

#endif
