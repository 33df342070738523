/* Running a measure on the platforms: for its time, or only to see that it is right. */
#pragma once

#include "tests/benchmark/worker.h"

/* Fills in each platform's median. */
void sampling_compare(const struct measure *measure, const struct platforms *platforms,
                      struct result *results);

/* Runs a workload once at a small size. */
enum verdict sampling_verify(const struct measure *measure, struct worker *worker, bool from_il);
