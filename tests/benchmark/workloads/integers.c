/* Hashing, 64-bit arithmetic, and loops whose length depends on the data. */
#include "tests/benchmark/workloads.h"

#include <math.h>
#include <string.h>

static uint32_t
rotate_right(uint32_t value, int count)
{
   return value >> count | value << (32 - count);
}

/* SHA-256's constants are the fractions of the square and cube roots of the first primes. */
static void
root_fractions(double (*root)(double), int count, uint32_t *fractions)
{
   for (int number = 2; count; number++) {
      int divisor = 2;
      while (number % divisor)
         divisor++;
      if (divisor == number) {
         *fractions++ = (uint32_t)ldexp(fmod(root(number), 1), 32);
         count--;
      }
   }
}

static void
compress(uint32_t *state, const uint32_t *block, const uint32_t *constants)
{
   uint32_t w[64], v[8];
   memcpy(w, block, 16 * sizeof(uint32_t));
   for (int i = 16; i < 64; i++)
      w[i] = w[i - 16] + (rotate_right(w[i - 15], 7) ^ rotate_right(w[i - 15], 18) ^ w[i - 15] >> 3) +
             w[i - 7] + (rotate_right(w[i - 2], 17) ^ rotate_right(w[i - 2], 19) ^ w[i - 2] >> 10);

   memcpy(v, state, sizeof(v));
   for (int i = 0; i < 64; i++) {
      const uint32_t first = v[7] +
                             (rotate_right(v[4], 6) ^ rotate_right(v[4], 11) ^ rotate_right(v[4], 25)) +
                             ((v[4] & v[5]) ^ (~v[4] & v[6])) + constants[i] + w[i];
      const uint32_t second = (rotate_right(v[0], 2) ^ rotate_right(v[0], 13) ^ rotate_right(v[0], 22)) +
                              ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
      memmove(v + 1, v, 7 * sizeof(uint32_t));
      v[4] += first;
      v[0] = first + second;
   }
   for (int i = 0; i < 8; i++)
      state[i] += v[i];
}

void
describe_sha256(struct job *job)
{
   const int count = job_size(job, 1 << 15, 128);
   const uint32_t *blocks = job_random_bytes(job, count * 16 * sizeof(uint32_t));
   uint32_t *digests = job_array(job, JOB_EXACT, count * 8 * sizeof(uint32_t));
   uint32_t initial[8], constants[64];
   root_fractions(sqrt, ARRAY_LENGTH(initial), initial);
   root_fractions(cbrt, ARRAY_LENGTH(constants), constants);
   for (int i = 0; i < count; i++)
      compress(memcpy(&digests[8 * i], initial, sizeof(initial)), &blocks[16 * i], constants);
   job_launch(job, "hash_blocks", RANGE({count}, {64}), BUFFER(digests), BUFFER(blocks));
}

static uint32_t
shift_out_byte(uint32_t remainder)
{
   for (int bit = 0; bit < 8; bit++)
      remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
   return remainder;
}

void
describe_crc32(struct job *job)
{
   const int count = job_size(job, 1 << 14, 128), length = 250;
   const uint8_t *packets = job_random_bytes(job, count * length);
   uint32_t *table = job_array(job, JOB_INPUT, 256 * sizeof(uint32_t));
   uint32_t *sums = job_array(job, JOB_EXACT, count * sizeof(uint32_t));
   for (int byte = 0; byte < 256; byte++)
      table[byte] = shift_out_byte(byte);
   for (int i = 0; i < count * length; i++)
      sums[i / length] = ~shift_out_byte(~sums[i / length] ^ packets[i]);
   job_launch(job, "checksum", RANGE({count}), BUFFER(sums), BUFFER(packets), BUFFER(table), VALUE(length));
}

void
describe_monte_carlo(struct job *job)
{
   const int count = job_size(job, 1 << 15, 128), darts = 256;
   const uint64_t *seeds = job_random_bytes(job, count * sizeof(uint64_t));
   uint32_t *hits = job_array(job, JOB_EXACT, count * sizeof(uint32_t));
   for (int i = 0; i < count; i++) {
      struct random random = {seeds[i]};
      for (int dart = 0; dart < darts; dart++) {
         const uint64_t bits = random_bits(&random), x = bits >> 49, y = bits & 0x7fff;
         hits[i] += x * x + y * y < 1 << 30;
      }
   }
   job_launch(job, "throw_darts", RANGE({count}), BUFFER(hits), BUFFER(seeds), VALUE(darts));
}

void
describe_collatz(struct job *job)
{
   const int count = job_size(job, 1 << 15, 256);
   const uint64_t first = 1000000;
   uint16_t *lengths = job_array(job, JOB_EXACT, count * sizeof(uint16_t));
   for (int i = 0; i < count; i++) {
      for (uint64_t n = first + i; n != 1; n = n % 2 ? 3 * n + 1 : n / 2)
         lengths[i]++;
   }
   job_launch(job, "count_steps", RANGE({count}), BUFFER(lengths), VALUE(first));
}

/* Keys are even, so an odd query finds nothing. */
void
describe_search(struct job *job)
{
   const int key_count = job_size(job, 100000, 1000), count = job_size(job, 1 << 17, 256);
   int *keys = job_array(job, JOB_INPUT, key_count * sizeof(int));
   int *queries = job_array(job, JOB_INPUT, count * sizeof(int));
   int *places = job_array(job, JOB_EXACT, count * sizeof(int));
   for (int i = 1; i < key_count; i++)
      keys[i] = keys[i - 1] + 2 + 2 * random_below(&job->random, 50);
   for (int i = 0; i < count; i++) {
      const int place = random_below(&job->random, key_count), miss = random_below(&job->random, 2);
      queries[i] = keys[place] + miss;
      places[i] = miss ? -1 : place;
   }
   job_launch(job, "find", RANGE({count}), BUFFER(places), BUFFER(queries), BUFFER(keys), VALUE(key_count));
}
