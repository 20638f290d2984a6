// cutout batch
#include "cli/command.h"

#include "batch/crew.h"
#include "batch/sheet.h"
#include "job/interrupt.h"
#include "job/say.h"

#include <stdlib.h>

static bool write_summaries(batch *run, const outcome *result, app_error *error) {
    const options *values = &run->options;
    write_policy policy = run->policy;
    policy.force |= values->resume; // batch_prepare has seen that what is there is a contact sheet
    if (values->sheet && !sheet_write(values->sheet, result->records, values->thumbnails, &policy, error))
        return false;
    if (values->coco && values->shard[1] > 1 && !values->quiet)
        say("when all shards are done, run again with --resume and without --shard to gather the COCO file");
    return !result->finished || batch_write_coco(run, result->finished, error);
}

static bool process(batch *run, fleet *devices, outcome *result, app_error *error) {
    const options *values = &run->options;
    if (values->coco && values->shard[1] == 1 && !(result->finished = calloc(run->photos.count + 1, sizeof(bool))))
        return app_fail_memory(error);
    result->records = values->sheet ? json_array() : NULL;
    interrupt_set_farewell("interrupted; the same command with --resume finishes the job");
    const bool done = crew_run(run, devices, result, error);
    const tally *counts = &result->counts;
    if (!values->quiet && (done || counts->ok + counts->skipped + counts->failed)) {
        char summary[TALLY_TEXT_SIZE];
        tally_summary(counts, summary);
        say("%s", summary);
    }
    return done && write_summaries(run, result, error) && (!result->code || app_fail(error, result->code, "%s", ""));
}

bool run_batch(const invocation *call, app_error *error) {
    fleet devices;
    batch run = {.options = call->options};
    outcome result = {0};
    interrupt_watch();
    leave(fleet_start(&devices, &call->options, error) &&
              batch_prepare(&run, call->operands, call->operand_count, error) &&
              process(&run, &devices, &result, error),
          error);
}
