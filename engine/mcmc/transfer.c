// Moving numbers between the host's doubles and a device's reals.
#include "mcmc/sampler.h"

#include <string.h>

enum { ARRAY_PADDING = 128 }; // bytes: the widest vector, which a model may read past the end

static void put_reals(const cutout_mcmc *sampler, void *reals, const double *values, size_t count) {
    if (sampler->state.precision == CUTOUT_MCMC_DOUBLE)
        memcpy(reals, values, count * sizeof *values);
    else
        for (size_t i = 0; i < count; i++)
            ((float *)reals)[i] = (float)values[i];
}

cutout_buffer *cutout_mcmc_upload_reals(const cutout_mcmc *sampler, cutout_context *context, const double *values,
                                        size_t count) {
    cutout_buffer *buffer = cutout_scratch(context, count * real_size(sampler));
    void *reals = cutout_buffer_map(buffer, CUTOUT_OVERWRITE);
    if (reals)
        put_reals(sampler, reals, values, count);
    cutout_buffer_unmap(buffer);
    return buffer;
}

void cutout_mcmc_read_reals(const cutout_mcmc *sampler, cutout_buffer *buffer, double *values, size_t count) {
    if (sampler->state.precision == CUTOUT_MCMC_DOUBLE) {
        cutout_buffer_read(buffer, 0, count * sizeof *values, values);
        return;
    }
    const float *reals = cutout_buffer_map(buffer, CUTOUT_READ);
    if (!reals)
        return;
    for (size_t i = 0; i < count; i++)
        values[i] = reals[i];
    cutout_buffer_unmap(buffer);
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
    char *mapped = cutout_buffer_map(inputs, CUTOUT_OVERWRITE);
    if (!mapped)
        return NULL;
    put_reals(sampler, mapped, sampler->tuning, sampler->tuning_count);
    for (int i = 0; i < sampler->data_count; i++) {
        const cutout_mcmc_data *data = &sampler->data[i];
        const size_t skipped = plan->strides[i] * plan->first_problem, real = real_size(sampler);
        const size_t bytes = cutout_mcmc_data_bytes(sampler, data) * (data->per_problem ? plan->problems : 1);
        char *array = mapped + plan->offsets[i];
        if (data->type == CUTOUT_MCMC_REAL)
            put_reals(sampler, array, (const double *)data->values + skipped / real, bytes / real);
        else
            memcpy(array, (const char *)data->values + skipped, bytes);
        memset(array + bytes, 0, ARRAY_PADDING);
    }
    cutout_buffer_unmap(inputs);
    return inputs;
}
