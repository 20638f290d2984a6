// rng-curand SAMPLER COUNT prints the seconds of several fills from cuRAND's Philox4x32-10, each waited for.
#include <curand.h>

#include <chrono>
#include <iostream>
#include <string>

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    const std::string sampler = argv[1];
    const size_t count = std::stoul(argv[2]);
    void *out = nullptr;
    curandGenerator_t generator;
    if (cudaMalloc(&out, 4 * count) || curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10))
        return 1;
    for (int run = 0; run < 300; run++) {
        const auto start = std::chrono::steady_clock::now();
        const curandStatus_t status = sampler == "words" ? curandGenerate(generator, (unsigned *)out, count)
                                      : sampler == "uniform"
                                          ? curandGenerateUniform(generator, (float *)out, count)
                                          : curandGenerateNormal(generator, (float *)out, count, 0, 1);
        if (status || cudaDeviceSynchronize())
            return 1;
        std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
    }
}
