// Times Stan Math's ordered_logistic_lpmf with its gradients, on the CPU and through OpenCL, as bench-ordinal does
// ours.
#include <stan/math/rev/core.hpp>
#include <stan/math/rev/fun/value_of.hpp>
#include <stan/math/rev/meta.hpp>

#include <stan/math/prim/prob/ordered_logistic_lpmf.hpp>

#include <stan/math/opencl/rev.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace math = stan::math;

namespace {

// Prints the median time. The tape keeps the inputs, so only the function and its reverse pass are timed.
template <typename Work> void measure(const char *name, size_t rows, Work log_probability) {
    std::vector<double> times;
    double value = 0;
    double spent = 0; // after the first run, which warms up
    while (times.size() < 4 || spent < 0.3) {
        const math::nested_rev_autodiff nested;
        const auto start = std::chrono::steady_clock::now();
        math::var sum = log_probability();
        sum.grad();
        math::opencl_context.queue().finish();
        value = sum.val();
        times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        if (times.size() > 1)
            spent += times.back();
    }
    std::sort(times.begin() + 1, times.end());
    std::printf("{\"name\": \"%s\", \"rows\": %zu, \"seconds\": %g, \"value\": %.15g}\n", name, rows,
                times[(times.size() + 1) / 2], value);
}

void time_gradients(size_t rows) {
    Eigen::VectorXd lambda(rows), cuts = Eigen::VectorXd::LinSpaced(6, -2.5, 2.5);
    std::vector<int> y(rows);
    for (size_t i = 0; i < rows; i++) {
        lambda[i] = 8 * std::fmod(i * 0.7548776662466927, 1) - 4;
        y[i] = 1 + (i * i % 1000003) % 7;
    }
    const math::var_value<Eigen::VectorXd> host_lambda = lambda;
    const Eigen::Matrix<math::var, -1, 1> host_cuts = cuts;
    measure("Stan Math, CPU", rows, [&] { return math::ordered_logistic_lpmf(y, host_lambda, host_cuts); });

    const math::matrix_cl<int> device_y = math::to_matrix_cl(y);
    const math::var_value<math::matrix_cl<double>> device_lambda = math::to_matrix_cl(lambda);
    const math::var_value<math::matrix_cl<double>> device_cuts = math::to_matrix_cl(cuts);
    measure("Stan Math, OpenCL", rows,
            [&] { return math::ordered_logistic_lpmf(device_y, device_lambda, device_cuts); });
}

} // namespace

int main() {
    for (size_t rows = 1000; rows <= 10000000; rows *= 100)
        time_gradients(rows);
}
