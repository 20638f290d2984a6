// Powers of t modulo the characteristic polynomial of MT19937's recurrence, over GF(2), by squaring and multiplying.
#include "random/random.h"

// The polynomial's terms below t^19937. The Berlekamp-Massey algorithm finds them from any one bit of the outputs.
static const uint16_t lower_terms[] = {
    19314, 19087, 18860, 18691, 18633, 18406, 18237, 18179, 18068, 17952, 17841, 17783, 17725, 17498, 17445,
    17329, 17271, 17160, 17044, 16933, 16875, 16822, 16817, 16595, 16590, 16537, 16421, 16368, 16363, 16252,
    16141, 16136, 16025, 15967, 15909, 15682, 15629, 15576, 15513, 15455, 15349, 15344, 15228, 15117, 15059,
    15006, 15001, 14953, 14779, 14774, 14721, 14605, 14552, 14547, 14436, 14325, 14320, 14209, 14151, 14093,
    13866, 13813, 13760, 13697, 13639, 13533, 13528, 13412, 13301, 13243, 13190, 13185, 13137, 12963, 12958,
    12905, 12789, 12736, 12731, 12673, 12620, 12509, 12504, 12393, 12335, 12277, 11997, 11944, 11881, 11838,
    11717, 11712, 11611, 11485, 11384, 11374, 11321, 11215, 11157, 11147, 11089, 10920, 10761, 10693, 10128,
    9969,  9901,  9505,  8206,  7979,  7752,  7583,  7525,  7477,  7129,  6569,  6337,  5661,  4753,  4362,
    4135,  3908,  3681,  3454,  3227,  3000,  2773,  2493,  1870,  1643,  1585,  1416,  1189,  0};

enum { LIMBS = MT_DEGREE / 32 + 1 };

// Bit i of `limbs` is the coefficient of t^i. There is room for a square.
typedef struct polynomial {
    uint32_t limbs[2 * LIMBS];
} polynomial;

// The square of a sum is the sum of the squares, so each bit moves to twice its place.
static uint64_t square_limb(uint64_t bits) {
    bits = (bits | (bits << 16)) & 0x0000ffff0000ffff;
    bits = (bits | (bits << 8)) & 0x00ff00ff00ff00ff;
    bits = (bits | (bits << 4)) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | (bits << 2)) & 0x3333333333333333;
    return (bits | (bits << 1)) & 0x5555555555555555;
}

static void add_shifted(polynomial *sum, uint32_t bits, int shift) {
    const uint64_t shifted = (uint64_t)bits << (shift % 32);
    sum->limbs[shift / 32] ^= (uint32_t)shifted;
    sum->limbs[shift / 32 + 1] ^= (uint32_t)(shifted >> 32);
}

// Replaces t^19937 by the lower terms, a limb at a time from the top. They lie 623 or more below, so in lower limbs.
static void reduce(polynomial *value) {
    for (int limb = 2 * LIMBS - 1; limb >= LIMBS - 1; limb--) {
        const int kept = limb == LIMBS - 1 ? MT_DEGREE % 32 : 0;
        const uint32_t bits = value->limbs[limb] >> kept;
        value->limbs[limb] ^= bits << kept;
        for (size_t term = 0; bits && term < CUTOUT_COUNT(lower_terms); term++)
            add_shifted(value, bits, 32 * limb + kept - MT_DEGREE + lower_terms[term]);
    }
}

int cutout_mt19937_jump_terms(uint64_t power, uint16_t exponents[MT_DEGREE]) {
    polynomial value = {{1}};
    for (int bit = 63; bit >= 0; bit--) {
        for (size_t limb = LIMBS; limb-- > 0;) {
            const uint64_t square = square_limb(value.limbs[limb]) << ((power >> bit) & 1);
            value.limbs[2 * limb] = (uint32_t)square;
            value.limbs[2 * limb + 1] = (uint32_t)(square >> 32);
        }
        reduce(&value);
    }
    int count = 0;
    for (int exponent = 0; exponent < MT_DEGREE; exponent++)
        if ((value.limbs[exponent / 32] >> (exponent % 32)) & 1)
            exponents[count++] = (uint16_t)exponent;
    return count;
}
