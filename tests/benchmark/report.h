/* Prints results as they come: a table a section, as aligned text or as Markdown.
 *
 * A ratio is the baseline's time over a platform's, so more than 1 is faster than the baseline.
 */
#pragma once

#include "tests/benchmark/worker.h"

struct report {
   const struct platforms *platforms;
   uint32_t baseline;
   bool markdown;

   /* The section's ratios so far. */
   double logarithms[MAX_PLATFORMS];
   uint32_t ratio_counts[MAX_PLATFORMS];
};

void report_platforms(const struct report *report);
void report_begin_section(struct report *report, const char *name);
void report_row(struct report *report, const char *name, const struct result *results);
void report_end_section(const struct report *report);

/* A row whose ratios are against `others`, one for each platform, or that has none if that is null. */
void report_row_against(struct report *report, const char *name, const struct result *results,
                        const struct result *others);
