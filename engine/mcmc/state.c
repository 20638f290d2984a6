// Saved chains. The format is a row of little-endian 64-bit words: the header below, every chain's counts, every
// chain's values as doubles (see sampler.h), and a checksum of all that.
#include "mcmc/sampler.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAGIC, VERSION, PROBLEMS, CHAINS, PARAMETERS, REAL_BITS, HAS_COVARIANCE, SEED, BURN_IN, SWEEPS, HEADER_WORDS };
enum { WORD = 8, NEWEST_VERSION = 1 };

static const unsigned char magic[WORD] = {'c', 'u', 't', 'o', 'u', 't', 'M', 'H'};

static uint64_t word_at(const unsigned char *bytes, size_t index) {
    uint64_t word = 0;
    for (int i = 0; i < WORD; i++)
        word |= (uint64_t)bytes[index * WORD + i] << (8 * i);
    return word;
}

// These two take 64-bit words of any type, and return the end of the bytes.
static unsigned char *write_words(unsigned char *bytes, const void *words, size_t count) {
    for (size_t at = 0; at < count; at++) {
        uint64_t word = 0;
        memcpy(&word, (const char *)words + at * WORD, WORD);
        for (int i = 0; i < WORD; i++)
            *bytes++ = (unsigned char)(word >> (8 * i));
    }
    return bytes;
}

static const unsigned char *read_words(const unsigned char *bytes, void *words, size_t count) {
    for (size_t at = 0; at < count; at++) {
        const uint64_t word = word_at(bytes, at);
        memcpy((char *)words + at * WORD, &word, WORD);
    }
    return bytes + count * WORD;
}

// 64-bit FNV-1a.
static uint64_t checksum(const unsigned char *bytes, size_t size) {
    uint64_t sum = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 0x100000001b3;
    return sum;
}

static size_t chain_bytes(const cutout_mcmc_state_info *state) {
    return (counts_per_chain(state) + values_per_chain(state)) * WORD;
}

static size_t saved_size(const cutout_mcmc_state_info *state) {
    return (size_t)(HEADER_WORDS + 1) * WORD + chain_count(state) * chain_bytes(state);
}

size_t cutout_mcmc_state_size(const cutout_mcmc *sampler) {
    return sampler ? saved_size(&sampler->state) : 0;
}

cutout_status cutout_mcmc_save(const cutout_mcmc *sampler, void *bytes, size_t size, cutout_error *error) {
    if (!sampler || !bytes)
        return null_argument(sampler ? "bytes" : "sampler", error);
    const cutout_mcmc_state_info *state = &sampler->state;
    if (size < saved_size(state))
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "size is %zu, but the state takes %zu bytes", size,
                                saved_size(state));
    const uint64_t header[HEADER_WORDS] = {
        [MAGIC] = word_at(magic, 0),
        [VERSION] = NEWEST_VERSION,
        [PROBLEMS] = state->problems,
        [CHAINS] = (uint64_t)state->chains,
        [PARAMETERS] = (uint64_t)state->parameters,
        [REAL_BITS] = 8 * real_size(sampler),
        [HAS_COVARIANCE] = state->has_covariance,
        [SEED] = state->seed,
        [BURN_IN] = state->burn_in,
        [SWEEPS] = state->sweeps,
    };
    unsigned char *end = write_words(bytes, header, HEADER_WORDS);
    end = write_words(end, sampler->chains.counts, chain_count(state) * counts_per_chain(state));
    end = write_words(end, sampler->chains.values, chain_count(state) * values_per_chain(state));
    const uint64_t sum = checksum(bytes, saved_size(state) - WORD);
    write_words(end, &sum, 1);
    return CUTOUT_OK;
}

static bool is_within(uint64_t value, uint64_t least, uint64_t most) {
    return value >= least && value <= most;
}

static bool read_header(const unsigned char *bytes, cutout_mcmc_state_info *info) {
    uint64_t header[HEADER_WORDS];
    read_words(bytes, header, HEADER_WORDS);
    *info = (cutout_mcmc_state_info){
        .problems = (size_t)header[PROBLEMS],
        .chains = (int)header[CHAINS],
        .parameters = (int)header[PARAMETERS],
        .precision = header[REAL_BITS] == 64 ? CUTOUT_MCMC_DOUBLE : CUTOUT_MCMC_SINGLE,
        .has_covariance = header[HAS_COVARIANCE],
        .seed = header[SEED],
        .burn_in = header[BURN_IN],
        .sweeps = header[SWEEPS],
    };
    return header[VERSION] > 0 && is_within(header[PROBLEMS], 1, UINT32_MAX) &&
           is_within(header[CHAINS], 1, INT32_MAX) && is_within(header[PARAMETERS], 1, CUTOUT_MCMC_MAX_PARAMETERS) &&
           (header[REAL_BITS] == 32 || header[REAL_BITS] == 64) && header[HAS_COVARIANCE] <= 1 &&
           header[BURN_IN] <= MCMC_MAX_SWEEPS && header[SWEEPS] <= MCMC_MAX_SWEEPS;
}

static const char *damage(const unsigned char *bytes, size_t size, cutout_mcmc_state_info *info) {
    if (size < (size_t)HEADER_WORDS * WORD)
        return "it is cut short";
    if (!read_header(bytes, info))
        return "its header is impossible";
    if (info->problems > size / chain_bytes(info) / (size_t)info->chains || size < saved_size(info))
        return "it is cut short";
    if (size > saved_size(info))
        return "more bytes follow it";
    return checksum(bytes, size - WORD) == word_at(bytes, size / WORD - 1) ? NULL : "its checksum is wrong";
}

cutout_status cutout_mcmc_inspect(const void *bytes, size_t size, cutout_mcmc_state_info *info, cutout_error *error) {
    if (!bytes || !info)
        return null_argument(bytes ? "info" : "bytes", error);
    if (size < (size_t)(VERSION + 1) * WORD || memcmp(bytes, magic, WORD) != 0)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "bytes are not a sampler's saved state");
    if (word_at(bytes, VERSION) > NEWEST_VERSION)
        return cutout_set_error(error, CUTOUT_ERROR_UNSUPPORTED,
                                "the saved state has version %" PRIu64 ", from a newer cutout; this one reads %d",
                                word_at(bytes, VERSION), NEWEST_VERSION);
    const char *reason = damage(bytes, size, info);
    return reason ? cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "the saved state is damaged: %s", reason)
                  : CUTOUT_OK;
}

typedef struct shape {
    char text[128];
} shape;

static shape shape_of(const cutout_mcmc_state_info *state) {
    shape described;
    snprintf(described.text, sizeof described.text, "%zu problems x %d chains x %d %s %s a covariance", state->problems,
             state->chains, state->parameters, state->precision == CUTOUT_MCMC_DOUBLE ? "doubles" : "floats",
             state->has_covariance ? "with" : "without");
    return described;
}

cutout_status cutout_mcmc_load(cutout_mcmc *sampler, const void *bytes, size_t size, cutout_error *error) {
    if (!sampler)
        return null_argument("sampler", error);
    cutout_mcmc_state_info saved = {0};
    const cutout_status status = cutout_mcmc_inspect(bytes, size, &saved, error);
    if (status != CUTOUT_OK)
        return status;
    const shape theirs = shape_of(&saved), ours = shape_of(&sampler->state);
    if (strcmp(theirs.text, ours.text) != 0)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "the saved state has %s, but the sampler has %s",
                                theirs.text, ours.text);
    sampler->state = saved;
    const unsigned char *counts = (const unsigned char *)bytes + (size_t)HEADER_WORDS * WORD;
    const unsigned char *values =
        read_words(counts, sampler->chains.counts, chain_count(&saved) * counts_per_chain(&saved));
    read_words(values, sampler->chains.values, chain_count(&saved) * values_per_chain(&saved));
    return CUTOUT_OK;
}
