/* Takes the samples. Platforms take turns, so that whatever else the machine does hits them alike, and each
 * measure has new workers, so that it inherits nothing from the one before.
 */
#include "tests/benchmark/sampling.h"

#include "tests/support/clock.h"

#include <stdlib.h>

/* Both are for each platform. */
#define WARM_UP_SECONDS 0.25
#define SAMPLING_SECONDS 0.5

#define MIN_SAMPLES 5
#define MAX_SAMPLES 101

struct entrant {
   struct worker *worker;
   struct request request;
   enum verdict verdict;
   double samples[MAX_SAMPLES];
};

/* Does nothing once the platform has dropped out. */
static double
take_step(struct entrant *entrant, enum step step)
{
   if (entrant->verdict != VERDICT_RIGHT)
      return 0;
   entrant->request.step = step;
   const struct result result = worker_ask(entrant->worker, entrant->request);
   entrant->verdict = result.verdict;
   return result.seconds;
}

static void
run_once(struct entrant *entrant)
{
   take_step(entrant, STEP_PREPARE);
   take_step(entrant, STEP_SAMPLE);
   take_step(entrant, STEP_CHECK);
}

static void
warm_up(struct entrant *entrant)
{
   const double end = clock_seconds() + WARM_UP_SECONDS;
   while (entrant->verdict == VERDICT_RIGHT && clock_seconds() < end)
      take_step(entrant, STEP_SAMPLE);
}

/* Returns the number of rounds. */
static uint32_t
take_turns(struct entrant *entrants, uint32_t count)
{
   const double end = clock_seconds() + SAMPLING_SECONDS * count;
   uint32_t round = 0;
   for (; round < MIN_SAMPLES || (round < MAX_SAMPLES && clock_seconds() < end); round++) {
      for (uint32_t i = 0; i < count; i++) {
         struct entrant *entrant = &entrants[(round + i) % count];
         entrant->samples[round] = take_step(entrant, STEP_SAMPLE);
      }
   }
   return round;
}

static int
compare_seconds(const void *left, const void *right)
{
   const double difference = *(const double *)left - *(const double *)right;
   return (difference > 0) - (difference < 0);
}

static double
median(double *samples, uint32_t count)
{
   qsort(samples, count, sizeof(*samples), compare_seconds);
   return (samples[count / 2] + samples[(count - 1) / 2]) / 2;
}

void
sampling_compare(const struct measure *measure, const struct platforms *platforms, struct result *results)
{
   struct worker workers[MAX_PLATFORMS];
   struct entrant entrants[MAX_PLATFORMS];
   for (uint32_t i = 0; i < platforms->count; i++) {
      workers[i] = (struct worker){&platforms->all[i]};
      entrants[i] = (struct entrant){&workers[i], {.measure = measure}};
      run_once(&entrants[i]);
      warm_up(&entrants[i]);
   }

   const uint32_t rounds = take_turns(entrants, platforms->count);
   for (uint32_t i = 0; i < platforms->count; i++) {
      /* A driver may have changed to other code since the first check. */
      take_step(&entrants[i], STEP_CHECK);
      results[i].verdict = worker_stop(&workers[i]) ? entrants[i].verdict : VERDICT_FAILED;
      results[i].seconds = median(entrants[i].samples, rounds);
   }
}

enum verdict
sampling_verify(const struct measure *measure, struct worker *worker, bool from_il)
{
   struct entrant entrant = {worker, {.measure = measure, .small = true, .from_il = from_il}};
   run_once(&entrant);
   return entrant.verdict;
}
