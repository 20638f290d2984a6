// example-random GENERATOR SEED SKIP COUNT prints COUNT of a generator's words in decimal, after skipping SKIP.
#include <cutout/random.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, LARGEST_BLOCK = 8, BATCH_WORDS = 1 << 16 };

typedef struct request {
    bool mt19937;
    cutout_bijection bijection;
    uint64_t seed, skip, count;
} request;

static bool parse_number(const char *name, const char *text, uint64_t largest, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, "0123456789")] && !errno && *number <= largest)
        return true;
    fprintf(stderr, "example-random: %s must be a whole number from 0 to %" PRIu64 ", not \"%s\"\n", name, largest,
            text);
    return false;
}

static bool parse(int argc, char **argv, request *wanted) {
    if (argc != 5)
        return false;
    cutout_error error;
    wanted->mt19937 = strcmp(argv[1], "mt19937") == 0;
    if (!wanted->mt19937 && cutout_bijection_from_name(argv[1], &wanted->bijection, &error)) {
        fprintf(stderr, "example-random: %s\n", error.message);
        return false;
    }
    return parse_number("SEED", argv[2], wanted->mt19937 ? UINT32_MAX : UINT64_MAX, &wanted->seed) &&
           parse_number("SKIP", argv[3], UINT64_MAX, &wanted->skip) &&
           parse_number("COUNT", argv[4], UINT64_MAX, &wanted->count);
}

static cutout_status create(cutout_context *context, const request *wanted, cutout_random **random,
                            cutout_error *error) {
    if (wanted->mt19937)
        return cutout_random_create_mt19937(context, (uint32_t)wanted->seed, random, error);
    cutout_random_key key;
    const cutout_status status =
        cutout_random_key_from_seed(&wanted->bijection, CUTOUT_WHOLE_KEY, wanted->seed, &key, error);
    return status ? status : cutout_random_create(context, &wanted->bijection, &key, 1, random, error);
}

static cutout_status print_words(cutout_random *random, const request *wanted, cutout_buffer *batch,
                                 cutout_error *error) {
    const bool wide = !wanted->mt19937 && wanted->bijection.word_bits == 64;
    const cutout_sampler sampler = {.distribution = CUTOUT_SAMPLE_BITS,
                                    .type = wide ? CUTOUT_TYPE_UINT64 : CUTOUT_TYPE_UINT32};
    // A discard counts 32-bit words and rounds up to whole blocks, so the rest of SKIP is drawn and not printed.
    size_t unwanted = wanted->skip % LARGEST_BLOCK;
    cutout_status status = CUTOUT_OK;
    for (int half = 0; half < (wide ? 2 : 1) && !status; half++)
        status = cutout_random_discard(random, wanted->skip - unwanted, error);

    for (uint64_t left = wanted->count; left > 0 && !status && !ferror(stdout); unwanted = 0) {
        const size_t drawn = left < BATCH_WORDS - unwanted ? unwanted + left : BATCH_WORDS;
        status = cutout_random_fill(random, &sampler, batch, 0, drawn, error);
        const void *words = status ? NULL : cutout_buffer_map(batch, CUTOUT_READ);
        for (size_t i = unwanted; words && i < drawn; i++)
            printf("%" PRIu64 "\n", wide ? ((const uint64_t *)words)[i] : ((const uint32_t *)words)[i]);
        cutout_buffer_unmap(batch);
        left -= drawn - unwanted;
    }
    return status;
}

int main(int argc, char **argv) {
    cutout_prepare_process();
    request wanted = {0};
    if (!parse(argc, argv, &wanted)) {
        fputs("usage: example-random GENERATOR SEED SKIP COUNT\n"
              "GENERATOR is mt19937, or a name such as philox4x32, philox4x64 or threefry2x64-13\n",
              stderr);
        return EXIT_USAGE;
    }
    cutout_context *context = NULL;
    cutout_random *random = NULL;
    cutout_error error;
    bool failed = cutout_context_create(NULL, &context, &error) || create(context, &wanted, &random, &error);
    if (!failed) {
        cutout_buffer *batch = cutout_buffer_create(context, BATCH_WORDS * sizeof(uint64_t));
        failed = print_words(random, &wanted, batch, &error) || cutout_context_wait(context, &error);
        cutout_buffer_destroy(batch);
    }
    cutout_random_destroy(random);
    cutout_context_destroy(context);
    if (!failed && fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    fprintf(stderr, "example-random: %s\n", failed ? error.message : "cannot write the words");
    return EXIT_FAILURE;
}
