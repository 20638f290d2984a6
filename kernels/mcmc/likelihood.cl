// The likelihood of a point, shared among a chain's team: MCMC_TEAM work items in each of MCMC_GROUPS groups.
#include "mcmc/total.cl"

enum { MCMC_POINT = PARAMETERS + DERIVED, MCMC_TERMS = VECTORISED ? LANES : 1 };

// The observations that one call of the model scores, of which only `left` may exist.
static inline real mcmc_terms(const real *x, const problem_data *data, long first, long left) {
#if VECTORISED
    const realv all = log_likelihood(x, data, first);
    const real wanted = (int)min(left, (long)LANES);
    return sum_reals((convert_realv(lane_numbers()) < wanted) ? all : (realv)0);
#else
    return log_likelihood(x, data, first);
#endif
}

// Each group has a run of the observations, in which its members take turns.
static inline mcmc_total mcmc_share(const real *x, const problem_data *data, int group, int member) {
    enum { TURN = MCMC_TEAM * MCMC_TERMS };
    const long run = (data->observations / (MCMC_GROUPS * TURN) + 1) * TURN;
    const long end = MCMC_GROUPS == 1 ? data->observations : min((group + 1) * run, data->observations);
    mcmc_total sum = mcmc_total_of(0);
    for (long first = group * run + member * MCMC_TERMS; first < end; first += TURN)
        sum = mcmc_add(sum, mcmc_total_of(mcmc_terms(x, data, first, end - first)));
    return sum;
}

typedef struct mcmc_team {
    mcmc_total shares[MCMC_TEAM];
    real point[MCMC_POINT];
    int wanted;
} mcmc_team;

// The share of the team's members in one of its groups. `x`, `wanted` and the result are member 0's. Every item of the
// group must call this, wanted or not.
static inline mcmc_total mcmc_likelihood(real *x, bool wanted, const problem_data *data, local mcmc_team *team,
                                         int group, int member) {
#if MCMC_TEAM == 1
    return wanted ? mcmc_share(x, data, group, 0) : mcmc_total_of(0);
#else
    enum { ROW = MCMC_TEAM > 16 ? 16 : MCMC_TEAM }; // a larger team adds its shares up in two rounds
    if (member == 0) {
        team->wanted = wanted;
        for (int i = 0; i < MCMC_POINT; i++)
            team->point[i] = x[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < MCMC_POINT; i++)
        x[i] = team->point[i];
    team->shares[member] = team->wanted ? mcmc_share(x, data, group, member) : mcmc_total_of(0);
    barrier(CLK_LOCAL_MEM_FENCE);
#if MCMC_TEAM > 16
    if (member < ROW)
        for (int other = member + ROW; other < MCMC_TEAM; other += ROW)
            team->shares[member] = mcmc_add(team->shares[member], team->shares[other]);
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    mcmc_total sum = mcmc_total_of(0);
    if (member == 0)
        for (int other = 0; other < ROW; other++)
            sum = mcmc_add(sum, team->shares[other]);
    return sum;
#endif
}
