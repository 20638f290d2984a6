// rng-boost DEVICE COUNT prints the seconds of several MT19937 fills on the OpenCL device of that name. Each has a
// fresh engine, since Boost.Compute's stream goes wrong in longer use; seeding is not timed.
#include <boost/compute/container/vector.hpp>
#include <boost/compute/random/mersenne_twister_engine.hpp>
#include <boost/compute/system.hpp>

#include <chrono>
#include <iostream>

namespace compute = boost::compute;

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    const compute::device device = compute::system::find_device(argv[1]);
    const compute::context context(device);
    compute::command_queue queue(context, device);
    compute::vector<cl_uint> out(std::stoul(argv[2]), context);
    for (int run = 0; run < (out.size() < 100000 ? 50 : 4); run++) {
        compute::mt19937 engine(queue);
        queue.finish();
        const auto start = std::chrono::steady_clock::now();
        engine.generate(out.begin(), out.end(), queue);
        queue.finish();
        std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
    }
}
