// Moving numbers between the host's doubles and a device's reals.
#include "mcmc/sampler.h"

#include <string.h>

enum {
    CHUNK = 8192,        // floats converted at a time, on the stack
    ARRAY_PADDING = 128, // bytes: the widest vector, which a model may read past the end
};

void cutout_mcmc_write_reals(const cutout_mcmc *sampler, cutout_buffer *buffer, size_t offset, const double *values,
                             size_t count) {
    if (sampler->state.precision == CUTOUT_MCMC_DOUBLE) {
        cutout_buffer_write(buffer, offset, count * sizeof *values, values);
        return;
    }
    float narrow[CHUNK];
    for (size_t first = 0; first < count; first += CHUNK) {
        const size_t length = count - first < CHUNK ? count - first : CHUNK;
        for (size_t i = 0; i < length; i++)
            narrow[i] = (float)values[first + i];
        cutout_buffer_write(buffer, offset + first * sizeof *narrow, length * sizeof *narrow, narrow);
    }
}

void cutout_mcmc_read_reals(const cutout_mcmc *sampler, const cutout_buffer *buffer, double *values, size_t count) {
    // Floats arrive in the second half of their destination, and are widened from the front.
    const size_t bytes = count * real_size(sampler);
    unsigned char *landing = (unsigned char *)(values + count) - bytes;
    if (!cutout_buffer_read(buffer, 0, bytes, landing) || sampler->state.precision == CUTOUT_MCMC_DOUBLE)
        return;
    float narrow[CHUNK];
    for (size_t first = 0; first < count; first += CHUNK) {
        const size_t length = count - first < CHUNK ? count - first : CHUNK;
        memcpy(narrow, landing + first * sizeof *narrow, length * sizeof *narrow);
        for (size_t i = 0; i < length; i++)
            values[first + i] = narrow[i];
    }
}

size_t cutout_mcmc_data_bytes(const cutout_mcmc *sampler, const cutout_mcmc_data *data) {
    const size_t sizes[] = {real_size(sampler), sizeof(float), sizeof(int32_t), sizeof(int64_t), 1};
    return sizes[data->type] * (data->length ? data->length : 1);
}

static size_t padded(size_t bytes) {
    return round_up(bytes, ARRAY_PADDING) + ARRAY_PADDING;
}

cutout_buffer *cutout_mcmc_upload_inputs(const cutout_mcmc *sampler, cutout_context *context, mcmc_plan *plan) {
    size_t end = padded(sampler->tuning_count * real_size(sampler));
    for (int i = 0; i < sampler->data_count; i++) {
        const size_t bytes = cutout_mcmc_data_bytes(sampler, &sampler->data[i]);
        plan->offsets[i] = end;
        plan->strides[i] = sampler->data[i].per_problem ? bytes : 0;
        end += padded(sampler->data[i].per_problem ? bytes * plan->problems : bytes);
    }
    cutout_buffer *inputs = cutout_scratch(context, end);
    cutout_buffer_fill(inputs, 0);
    cutout_mcmc_write_reals(sampler, inputs, 0, sampler->tuning, sampler->tuning_count);
    for (int i = 0; i < sampler->data_count; i++) {
        const cutout_mcmc_data *data = &sampler->data[i];
        const size_t skipped = plan->strides[i] * plan->first_problem;
        const size_t bytes = cutout_mcmc_data_bytes(sampler, data) * (data->per_problem ? plan->problems : 1);
        if (data->type == CUTOUT_MCMC_REAL)
            cutout_mcmc_write_reals(sampler, inputs, plan->offsets[i],
                                    (const double *)data->values + skipped / real_size(sampler),
                                    bytes / real_size(sampler));
        else
            cutout_buffer_write(inputs, plan->offsets[i], bytes, (const char *)data->values + skipped);
    }
    return inputs;
}
