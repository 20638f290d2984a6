// The shapes of Philox and Threefry, and their keys.
#include "random/random.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { MAX_KEY_UINTS = 8, MAX_OPTIONS = 4096 };

static const char *const family_names[] = {[CUTOUT_PHILOX] = "philox", [CUTOUT_THREEFRY] = "threefry"};

cutout_bijection cutout_bijection_defaults(void) {
    return (cutout_bijection){.family = CUTOUT_PHILOX, .words = 4, .word_bits = 64};
}

// Random123's own checks are empty in OpenCL C: it would quietly run fewer rounds.
cutout_status cutout_resolve_bijection(const cutout_bijection *given, cutout_bijection *bijection,
                                       cutout_error *error) {
    *bijection = given ? *given : cutout_bijection_defaults();
    if (bijection->family != CUTOUT_PHILOX && bijection->family != CUTOUT_THREEFRY)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "bijection.family is neither Philox nor Threefry");
    if (bijection->words != 2 && bijection->words != 4)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "bijection.words is %d, not 2 or 4", bijection->words);
    if (bijection->word_bits != 32 && bijection->word_bits != 64)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "bijection.word_bits is %d, not 32 or 64",
                                bijection->word_bits);
    const bool philox = bijection->family == CUTOUT_PHILOX;
    const int most = philox ? 12 : bijection->words == 2 ? 32 : 72;
    if (bijection->rounds < 0 || bijection->rounds > most)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "bijection.rounds is %d, and %s%dx%d takes 1 to %d",
                                bijection->rounds, family_names[bijection->family], bijection->words,
                                bijection->word_bits, most);
    if (!bijection->rounds)
        bijection->rounds = philox ? 10 : 20;
    return CUTOUT_OK;
}

// Whether `name` spells this shape, with or without rounds.
static bool match_name(const char *name, cutout_bijection *shape) {
    char stem[32];
    const size_t length =
        (size_t)snprintf(stem, sizeof stem, "%s%dx%d", family_names[shape->family], shape->words, shape->word_bits);
    if (strncmp(name, stem, length) != 0)
        return false;
    const char *suffix = name + length;
    if (!*suffix)
        return true;
    const size_t digits = strspn(suffix + 1, "0123456789");
    if (*suffix != '-' || digits > 3 || suffix[1 + digits])
        return false;
    shape->rounds = (int)strtol(suffix + 1, NULL, 10);
    return shape->rounds > 0;
}

cutout_status cutout_bijection_from_name(const char *name, cutout_bijection *bijection, cutout_error *error) {
    if (!name || !bijection)
        return null_argument(name ? "bijection" : "name", error);
    for (cutout_bijection_family family = CUTOUT_PHILOX; family <= CUTOUT_THREEFRY; family++)
        for (int words = 2; words <= 4; words *= 2)
            for (int word_bits = 32; word_bits <= 64; word_bits *= 2) {
                cutout_bijection shape = {.family = family, .words = words, .word_bits = word_bits};
                if (match_name(name, &shape))
                    return cutout_resolve_bijection(&shape, bijection, error);
            }
    return cutout_set_error(
        error, CUTOUT_ERROR_ARGUMENT,
        "name \"%s\" is not philox or threefry, then 2x32, 4x32, 2x64 or 4x64, then perhaps -ROUNDS", name);
}

cutout_program *cutout_random_program(cutout_context *context, const cutout_bijection *bijection, const char *source,
                                      const char *options) {
    cutout_bijection shape;
    cutout_error error;
    if (cutout_resolve_bijection(bijection, &shape, &error)) {
        cutout_fail(context, error.status, "%s", error.message);
        return NULL;
    }
    char all_options[MAX_OPTIONS]; // longer than a build takes, so it refuses what is cut here
    snprintf(all_options, sizeof all_options,
             "-DRANDOM_THREEFRY=%d -DRANDOM_WORDS=%d -DRANDOM_WORD_BITS=%d -DRANDOM_ROUNDS=%d %s",
             shape.family == CUTOUT_THREEFRY, shape.words, shape.word_bits, shape.rounds, options ? options : "");
    return cutout_program_build(context, source, all_options);
}

static int key_words(const cutout_bijection *bijection) {
    return bijection->family == CUTOUT_PHILOX ? bijection->words / 2 : bijection->words;
}

static uint64_t word_mask(const cutout_bijection *bijection) {
    return bijection->word_bits == 64 ? UINT64_MAX : UINT32_MAX;
}

bool cutout_key_fits(const cutout_bijection *bijection, const cutout_random_key *key) {
    for (int i = 0; i < (int)CUTOUT_COUNT(key->words); i++)
        if (key->words[i] > (i < key_words(bijection) ? word_mask(bijection) : 0))
            return false;
    return true;
}

// Ids take the last word, or 32 bits of a key that has only one.
static int free_uints(const cutout_bijection *bijection, cutout_id_space ids) {
    const int per_word = bijection->word_bits / 32;
    const int reserved = ids == CUTOUT_WHOLE_KEY ? 0 : key_words(bijection) == 1 ? 1 : per_word;
    return key_words(bijection) * per_word - reserved;
}

cutout_id_space cutout_safest_id_space(const cutout_bijection *bijection) {
    return free_uints(bijection, CUTOUT_RESERVE_IDS) ? CUTOUT_RESERVE_IDS : CUTOUT_WHOLE_KEY;
}

// The part of a key that its maker fills.
typedef struct key_room {
    size_t uints;
    bool wide; // two of them make a word
} key_room;

static cutout_status find_room(const cutout_bijection *given, cutout_id_space ids, const cutout_random_key *key,
                               key_room *room, cutout_error *error) {
    cutout_bijection bijection;
    *room = (key_room){0};
    if (cutout_resolve_bijection(given, &bijection, error))
        return CUTOUT_ERROR_ARGUMENT;
    *room = (key_room){(size_t)free_uints(&bijection, ids), bijection.word_bits == 64};
    if (!room->uints)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT,
                                "ids must be CUTOUT_WHOLE_KEY: the key of philox2x32 has no room to reserve");
    return key ? CUTOUT_OK : null_argument("key", error);
}

static cutout_random_key key_of(key_room room, const uint32_t *uints) {
    cutout_random_key key = {{0}};
    for (size_t i = 0; i < room.uints; i++) {
        const bool is_high_half = room.wide && i % 2 == 0;
        key.words[room.wide ? i / 2 : i] |= (uint64_t)uints[i] << (is_high_half ? 32 : 0);
    }
    return key;
}

cutout_status cutout_random_key_from_seed(const cutout_bijection *bijection, cutout_id_space ids, uint64_t seed,
                                          cutout_random_key *key, cutout_error *error) {
    key_room room;
    if (find_room(bijection, ids, key, &room, error))
        return CUTOUT_ERROR_ARGUMENT;
    const uint32_t low = (uint32_t)seed, high = (uint32_t)(seed >> 32);
    uint32_t uints[MAX_KEY_UINTS] = {room.wide ? high : low, room.wide ? low : high};
    if (room.uints == 1)
        uints[0] = low ^ (high * 0x9e3779b9U); // odd, so seeds that differ in one half never meet
    *key = key_of(room, uints);
    return CUTOUT_OK;
}

cutout_status cutout_random_key_from_entropy(const cutout_bijection *bijection, cutout_id_space ids,
                                             cutout_random_key *key, cutout_error *error) {
    key_room room;
    if (find_room(bijection, ids, key, &room, error))
        return CUTOUT_ERROR_ARGUMENT;
    uint32_t uints[MAX_KEY_UINTS];
    if (getentropy(uints, sizeof uints) != 0)
        return cutout_set_error(error, CUTOUT_ERROR_UNSUPPORTED, "the system gives no entropy (errno %d)", errno);
    *key = key_of(room, uints);
    return CUTOUT_OK;
}

cutout_status cutout_random_key_from_words(const cutout_bijection *bijection, cutout_id_space ids,
                                           const uint32_t *words, size_t count, cutout_random_key *key,
                                           cutout_error *error) {
    key_room room;
    if (find_room(bijection, ids, key, &room, error))
        return CUTOUT_ERROR_ARGUMENT;
    if (!words)
        return null_argument("words", error);
    if (count != room.uints)
        return cutout_set_error(error, CUTOUT_ERROR_ARGUMENT, "count is %zu, and this key has %zu free 32-bit words",
                                count, room.uints);
    *key = key_of(room, words);
    return CUTOUT_OK;
}

cutout_status cutout_random_key_from_id(const cutout_bijection *bijection, const cutout_random_key *base, uint64_t id,
                                        cutout_random_key *key, cutout_error *error) {
    cutout_bijection shape;
    if (cutout_resolve_bijection(bijection, &shape, error))
        return CUTOUT_ERROR_ARGUMENT;
    if (!base || !key)
        return null_argument(base ? "key" : "base", error);
    *key = *base;
    uint64_t *last = &key->words[key_words(&shape) - 1];
    *last = (*last + id) & word_mask(&shape);
    return CUTOUT_OK;
}
