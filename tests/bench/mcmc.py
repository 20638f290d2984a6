"""Effective samples a second beside MOT and NumPyro, on many small ordered-logistic regressions.

Each problem has 100 rows, 3 predictors and 4 classes, so 6 parameters, and gets one chain in single precision that
starts at zero. Times include the burn-in and the transfers, but no compilation.
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import common
import jax
import jax.numpy as jnp
import numpy as np
from numpyro.diagnostics import effective_sample_size
from numpyro.infer.hmc import hmc

ROWS, PARAMETERS = 100, 6
JUDGED = 500  # problems whose draws are examined

# Seconds, and draws by problem, draw and parameter.
Result = tuple[float, Any]

MOT_PRIOR = """
mot_float_type prior(local const mot_float_type *const x, void *data) {
    const float second = x[3] + exp(x[4]), third = second + exp(x[5]);
    return x[4] + x[5] - (x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3] + second * second + third * third) / 50;
}"""

# MOT gives a problem one work item on a CPU, and a whole group on a GPU.
MOT_LIKELIHOOD = """
double likelihood(local const mot_float_type *const x, void *data) {
    global const float *table = ((problem *)data)->table;
    local float *shares = ((problem *)data)->shares;
    const float first = exp(x[4]), second = exp(x[5]);
    const float cuts[5] = {-INFINITY, x[3], x[3] + first, x[3] + first + second, INFINITY};
    const float gap_terms[4] = {0, log(1 - exp(-first)), log(1 - exp(-second)), 0};
    float sum = 0;
    for (int i = get_local_id(0); i < ROWS; i += get_local_size(0)) {
        const float lambda = x[0] * table[i] + x[1] * table[ROWS + i] + x[2] * table[2 * ROWS + i];
        const int y = table[3 * ROWS + i];
        sum += gap_terms[y] - log((1 + exp(cuts[y] - lambda)) * (1 + exp(lambda - cuts[y + 1])));
    }
    if (get_local_size(0) == 1)
        return sum;
    shares[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = 0;
    for (int i = 0; i < get_local_size(0); i++)
        sum += shares[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}""".replace("ROWS", str(ROWS))


def simulate(problems: int) -> Any:
    """For each problem, rows of three predictors with the correlation 0.3, and of the outcome from 0."""
    random = np.random.default_rng(0)
    predictors = 0.7**0.5 * random.normal(size=(problems, 3, ROWS)) + 0.3**0.5 * random.normal(size=(problems, 1, ROWS))
    latent = (0.5 * random.normal(size=(problems, 3, 1)) * predictors).sum(1) + random.logistic(size=(problems, ROWS))
    return np.concatenate([predictors, np.digitize(latent, [-1.1, 0, 1.1])[:, None]], axis=1).astype(np.float32)


def run_cutout(team: int, device: str, tables: Any) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        data, draws = Path(folder, "data"), Path(folder, "draws")
        tables.tofile(data)
        timing = common.run_program("bench-mcmc", device, data, draws, len(tables), 400, 200, 3, team)[0]
        return timing["seconds"], np.fromfile(draws).reshape(len(tables), -1, PARAMETERS)


def run_mot(method: str, device: str, tables: Any) -> Result:
    from mot import sample  # importing it opens every device
    from mot.configuration import CLRuntimeInfo
    from mot.lib.cl_environments import CLEnvironmentFactory
    from mot.lib.cl_function import SimpleCLFunction
    from mot.lib.kernel_data import Array, LocalMemory, Struct

    def fit(rows: Any) -> Any:
        data = Struct(
            {"table": Array(rows, "float", mode="r", use_host_ptr=device == "cpu"), "shares": LocalMemory("float")},
            "problem",
        )
        start = np.zeros((len(rows), PARAMETERS), np.float32)
        functions = map(SimpleCLFunction.from_string, (MOT_LIKELIHOOD, MOT_PRIOR))
        sampler = getattr(sample, method)(*functions, start, start + 0.5, data=data, cl_runtime_info=runtime)
        return sampler.sample(1000, burnin=200).get_samples().transpose(0, 2, 1)

    runtime = CLRuntimeInfo(CLEnvironmentFactory.all_devices(device.upper())[:1], double_precision=False)
    flat = tables.reshape(len(tables), -1)
    fit(flat[:2])
    began = time.perf_counter()
    draws = fit(flat)
    return time.perf_counter() - began, draws


def potential(table: Any, x: Any) -> Any:
    """Written out, which is faster than NumPyro's OrderedLogistic: that scores every class."""
    gaps = jnp.exp(x[4:])
    cuts = x[3] + jnp.array([0, gaps[0], gaps[0] + gaps[1]])
    gap_terms = jnp.log(-jnp.expm1(-gaps))
    location, y = (x[:3, None] * table[:3]).sum(0), table[3]

    def pick(*values: Any) -> Any:
        return jnp.where(y < 2, jnp.where(y < 1, *values[:2]), jnp.where(y < 3, *values[2:]))

    tails = jax.nn.softplus(pick(-1e3, *cuts) - location) + jax.nn.softplus(location - pick(*cuts, 1e3))
    return (tails - pick(0, *gap_terms, 0)).sum() + (jnp.sum(x[:3] ** 2) + jnp.sum(cuts**2)) / 50 - x[4:].sum()


def run_numpyro(method: str, device: str, tables: Any) -> Result:
    """All problems in one compiled function. HMC takes five steps a draw, so no problem waits for another."""
    warm_up, count = 100, 200
    options = {"num_steps": 5, "trajectory_length": None} if method == "HMC" else {}

    def fit(table: Any, key: Any) -> Any:
        begin, advance = hmc(partial(potential, table), algo=method)

        def step(state: Any, _: None) -> tuple[Any, Any]:
            state = advance(state)
            return state, state.z

        start = begin(jnp.zeros(PARAMETERS), warm_up, step_size=0.1, rng_key=key, **options)
        return jax.lax.scan(step, start, length=warm_up + count)[1][warm_up:]

    with jax.default_device(jax.devices(device)[0]):
        keys = jax.random.split(jax.random.key(0), len(tables))
        compiled = jax.jit(jax.vmap(fit)).lower(tables, keys).compile()
        times = []
        for _ in range(2 if device == "gpu" else 1):  # the first run on a GPU loads the code
            began = time.perf_counter()
            draws = np.asarray(compiled(tables, keys))
            times.append(time.perf_counter() - began)
    return min(times), draws


SAMPLERS: dict[str, Callable[[str, Any], Result]] = {
    "MOT-AMWG": partial(run_mot, "AdaptiveMetropolisWithinGibbs"),
    "MOT-SCAM": partial(run_mot, "SingleComponentAdaptiveMetropolis"),
    "NumPyro-NUTS": partial(run_numpyro, "NUTS"),
    "NumPyro-HMC": partial(run_numpyro, "HMC"),
}


def worst_ess(draws: Any) -> float:
    """The median over the problems of the worst parameter's ESS, by NumPyro's estimator."""
    return float(np.median(effective_sample_size(draws[:JUDGED].transpose(1, 0, 2)[None]).min(1)))


def compare(device: str, problems: int, peers: list[str], teams: list[int]) -> list[list[object]]:
    """The last column checks that all sample one posterior: it is the typical distance between means, in sds."""
    tables = simulate(problems)
    results = {
        f"cutout, teams of {team}" if team else "cutout": run_cutout(team, device, tables) for team in (0, *teams)
    }
    results |= {name: SAMPLERS[name](device, tables) for name in peers}
    rates = {name: worst_ess(draws) * problems / seconds for name, (seconds, draws) in results.items()}
    ours = results["cutout"][1][:JUDGED]
    rows: list[list[object]] = []
    for name, (seconds, draws) in results.items():
        distance = float(np.median(abs(draws[:JUDGED].mean(1) - ours.mean(1)) / ours.std(1)))
        rows.append(
            [problems, name, seconds, worst_ess(draws), rates[name], rates["cutout"] / rates[name], round(distance, 2)]
        )
    return rows


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--problems", type=int, nargs="+", default=[100, 10000])
    parser.add_argument("--peers", nargs="*", choices=SAMPLERS, default=list(SAMPLERS))
    parser.add_argument(
        "--teams", type=int, nargs="*", default=[], help="team sizes to time beside the engine's choice"
    )
    arguments = parser.parse_args()
    if arguments.device not in ("cpu", "gpu"):
        parser.error("the peers take only --device cpu or gpu")
    update = common.run_program("bench-mcmc", arguments.device)[0]
    print(f"Device: {update['device']}\nThreshold update: {1e3 * update['seconds']:.2f} ms\n")
    common.print_table(
        ["Problems", "Sampler", "Seconds", "ESS", "ESS a second", "cutout's lead", "Distance"],
        [
            row
            for problems in arguments.problems
            for row in compare(arguments.device, problems, arguments.peers, arguments.teams)
        ],
    )


if __name__ == "__main__":
    main()
