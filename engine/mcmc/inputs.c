// Laying out the tuning and a model's data in one buffer.
#include "compute/reals.h"
#include "mcmc/sampler.h"

enum { ARRAY_PADDING = 128 }; // bytes: the widest vector, which a model may read past the end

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
    const size_t width = real_size(sampler);
    cutout_buffer_fill(inputs, 0);
    cutout_write_reals(inputs, 0, width, sampler->tuning, sampler->tuning_count);
    for (int i = 0; i < sampler->data_count; i++) {
        const cutout_mcmc_data *data = &sampler->data[i];
        const size_t skipped = plan->strides[i] * plan->first_problem;
        const size_t bytes = cutout_mcmc_data_bytes(sampler, data) * (data->per_problem ? plan->problems : 1);
        if (data->type == CUTOUT_MCMC_REAL)
            cutout_write_reals(inputs, plan->offsets[i], width, (const double *)data->values + skipped / width,
                               bytes / width);
        else
            cutout_buffer_write(inputs, plan->offsets[i], bytes, (const char *)data->values + skipped);
    }
    return inputs;
}
