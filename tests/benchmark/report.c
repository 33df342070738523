/* Lays out the benchmark's tables. */
#include "tests/benchmark/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NAME_WIDTH 26
#define CELL_WIDTH 17

static void
print_name(const struct report *report, const char *name)
{
   printf(report->markdown ? "| %-*s |" : "%-*s", NAME_WIDTH, name);
}

static void
print_cell(const struct report *report, uint32_t column, const char *text)
{
   const int width = MAX(CELL_WIDTH, (int)strlen(report->platforms->all[column].name));
   printf(report->markdown ? " %*s |" : "  %*s", width, text);
   if (column + 1 == report->platforms->count) {
      printf("\n");
      fflush(stdout);
   }
}

void
report_platforms(const struct report *report)
{
   for (uint32_t i = 0; i < report->platforms->count; i++) {
      const struct platform *platform = &report->platforms->all[i];
      printf("- %s %s on %s%s\n", platform->name, platform->driver, platform->device,
             i == report->baseline && report->platforms->count > 1 ? " (the baseline)" : "");
   }
}

void
report_begin_section(struct report *report, const char *name)
{
   *report = (struct report){report->platforms, report->baseline, report->markdown};
   printf("\n");
   print_name(report, name);
   for (uint32_t i = 0; i < report->platforms->count; i++)
      print_cell(report, i, report->platforms->all[i].name);
   if (!report->markdown)
      return;

   print_name(report, "---");
   for (uint32_t i = 0; i < report->platforms->count; i++)
      print_cell(report, i, "---:");
}

static void
append_time(struct text *cell, double seconds)
{
   const bool brief = seconds < 1e-3;
   const double value = seconds * (brief ? 1e6 : 1e3);
   text_printf(cell, "%.*f %s", value < 10 ? 2 : value < 100, value, brief ? "us" : "ms");
}

void
report_row_against(struct report *report, const char *name, const struct result *results,
                   const struct result *others)
{
   print_name(report, name);
   for (uint32_t i = 0; i < report->platforms->count; i++) {
      struct text cell = {0};
      if (results[i].verdict == VERDICT_RIGHT)
         append_time(&cell, results[i].seconds);
      else
         text_printf(&cell, "%s", results[i].verdict == VERDICT_FAILED ? "FAILED" : "lacking");

      if (others && others[i].verdict == VERDICT_RIGHT && results[i].verdict == VERDICT_RIGHT) {
         const double ratio = others[i].seconds / results[i].seconds;
         text_printf(&cell, " %6.2fx", ratio);
         report->logarithms[i] += log(ratio);
         report->ratio_counts[i]++;
      }
      print_cell(report, i, text_string(&cell));
      text_finish(&cell);
   }
}

void
report_row(struct report *report, const char *name, const struct result *results)
{
   struct result baselines[MAX_PLATFORMS];
   for (uint32_t i = 0; i < report->platforms->count; i++)
      baselines[i] = i == report->baseline ? (struct result){VERDICT_LACKING} : results[report->baseline];
   report_row_against(report, name, results, baselines);
}

void
report_end_section(const struct report *report)
{
   uint32_t ratio_count = 0;
   for (uint32_t i = 0; i < report->platforms->count; i++)
      ratio_count += report->ratio_counts[i];
   if (!ratio_count)
      return;

   print_name(report, "geometric mean");
   for (uint32_t i = 0; i < report->platforms->count; i++) {
      char cell[32] = "";
      if (report->ratio_counts[i])
         snprintf(cell, sizeof(cell), "of %u %6.2fx", report->ratio_counts[i],
                  exp(report->logarithms[i] / report->ratio_counts[i]));
      print_cell(report, i, cell);
   }
}
