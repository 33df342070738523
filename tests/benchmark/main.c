/* The benchmark: measures every OpenCL platform that the loader offers, side by side, and checks each result.
 * docs/performance.md describes the method.
 */
#include "tests/benchmark/report.h"
#include "tests/benchmark/sampling.h"
#include "tests/benchmark/startup.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
   "usage: compare [OPTION...] [MEASURE...]\n"
   "Runs the measures and sections whose names contain a MEASURE, or all.\n"
   "  --platform NAME   only platforms whose names contain NAME; may be repeated\n"
   "  --baseline NAME   give ratios against this platform (default: rusticl, else the first)\n"
   "  --markdown        print Markdown tables\n"
   "  --check           run each kernel once at a small size, from source and from IL, without timing";

static const struct section {
   const char *name;
   const struct measure *measures;
   bool in_pairs; /* Every second measure is compared with the one before it, not with the baseline. */
} sections[] = {
   {"start-up", startup_measures},
   {"builds", build_measures},
   {"launches", launch_measures},
   {"transfers", transfer_measures},
   {"kernels", kernel_measures},
   {"images", image_measures},
   {"work-group functions", group_function_measures, true},
};

struct options {
   char *platforms[MAX_PLATFORMS + 1], **measures; /* Both end with null. */
   const char *baseline;
   bool markdown, check;
};

static struct options
parse_options(int count, char **arguments)
{
   static const struct option known[] = {
      {"platform", required_argument, NULL, 'p'},
      {"baseline", required_argument, NULL, 'b'},
      {"markdown", no_argument, NULL, 'm'},
      {"check", no_argument, NULL, 'c'},
      {0},
   };
   struct options options = {0};
   for (int option, platform_count = 0; (option = getopt_long(count, arguments, "", known, NULL)) != -1;) {
      if (option == 'p' && platform_count < MAX_PLATFORMS)
         options.platforms[platform_count++] = optarg;
      else if (option == 'b')
         options.baseline = optarg;
      else if (option == 'm')
         options.markdown = true;
      else if (option == 'c')
         options.check = true;
      else
         fail_with("%s", usage);
   }
   options.measures = arguments + optind;
   return options;
}

static bool
is_chosen(const char *name, char *const *filters)
{
   bool chosen = !*filters;
   for (; *filters; filters++)
      chosen |= strcasestr(name, *filters) != NULL;
   return chosen;
}

static struct platforms
choose_platforms(const struct options *options)
{
   struct platforms platforms = platforms_find();
   const uint32_t offered = platforms.count;
   platforms.count = 0;
   for (uint32_t i = 0; i < offered; i++) {
      if (is_chosen(platforms.all[i].name, options->platforms))
         platforms.all[platforms.count++] = platforms.all[i];
   }
   if (!platforms.count)
      fail_with(offered ? "no platform has such a name" : "no OpenCL platform has a device");
   return platforms;
}

static uint32_t
find_baseline(const char *name, const struct platforms *platforms)
{
   for (uint32_t i = 0; i < platforms->count; i++) {
      if (strcasestr(platforms->all[i].name, name ? name : "rusticl"))
         return i;
   }
   if (name)
      fail_with("the baseline \"%s\" is not among the platforms", name);
   return 0;
}

struct tally {
   uint32_t run, failed;
};

static void
count_verdict(struct tally *tally, enum verdict verdict)
{
   tally->run++;
   tally->failed += verdict == VERDICT_FAILED;
}

/* Returns the first measure from `measure` on that the options choose, or null. */
static const struct measure *
next_chosen(const struct section *section, const struct measure *measure, const struct options *options)
{
   for (; measure->name; measure++) {
      if ((is_chosen(section->name, options->measures) || is_chosen(measure->name, options->measures)) &&
          (measure->describe || !options->check))
         return measure;
   }
   return NULL;
}

static void
verify_section(const struct section *section, const struct options *options, const struct platform *platform,
               struct tally *tally)
{
   static const char *const verdicts[] = {"right", "lacking", "FAILED"};
   struct worker worker = {platform};
   for (const struct measure *measure = section->measures; (measure = next_chosen(section, measure, options));
        measure++) {
      for (int from_il = 0; from_il < 2; from_il++) {
         const enum verdict verdict = sampling_verify(measure, &worker, from_il);
         printf("%s from %s on %s: %s\n", measure->name, from_il ? "IL" : "source", platform->name,
                verdicts[verdict]);
         fflush(stdout);
         count_verdict(tally, verdict);
      }
   }
   tally->failed += !worker_stop(&worker);
}

static void
compare_section(const struct section *section, const struct options *options, struct report *report,
                struct tally *tally)
{
   const struct measure *measure = next_chosen(section, section->measures, options);
   if (!measure)
      return;

   report_begin_section(report, section->name);
   struct result results[MAX_PLATFORMS], earlier[MAX_PLATFORMS];
   for (const struct measure *previous = NULL; measure;
        measure = next_chosen(section, measure + 1, options)) {
      const bool ends_pair = previous && previous + 1 == measure && (measure - section->measures) % 2;
      sampling_compare(measure, report->platforms, results);
      if (section->in_pairs)
         report_row_against(report, measure->name, results, ends_pair ? earlier : NULL);
      else
         report_row(report, measure->name, results);

      previous = measure;
      for (uint32_t i = 0; i < report->platforms->count; i++) {
         count_verdict(tally, results[i].verdict);
         earlier[i] = results[i];
      }
   }
   report_end_section(report);
}

int
main(int count, char **arguments)
{
   if (count == 2 && !strcmp(arguments[1], STARTUP_CHILD_OPTION))
      return startup_run_child();

   const struct options options = parse_options(count, arguments);
   const struct platforms platforms = choose_platforms(&options);
   struct report report = {&platforms, find_baseline(options.baseline, &platforms), options.markdown};
   report_platforms(&report);

   struct tally tally = {0};
   for (const struct section *section = sections; section < sections + ARRAY_LENGTH(sections); section++) {
      if (!options.check)
         compare_section(section, &options, &report, &tally);
      for (uint32_t i = 0; options.check && i < platforms.count; i++)
         verify_section(section, &options, &platforms.all[i], &tally);
   }
   if (!tally.run)
      fail_with("no measure has such a name");
   return tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
