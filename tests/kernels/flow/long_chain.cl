/* An else-if chain of 200 arms, which must not become 200 levels of nesting: lavapipe loses track past 80. */

//! run classify range 202  inout int 0*202 -> 0..597:3 -1 -1  inout int 0*200 -> 1*200
#define ARM(n)                                                                                               \
   if (value < (n) + 1) {                                                                                    \
      visits[n]++;                                                                                           \
      result = 3 * (n);                                                                                      \
   } else
#define FIVE(n) ARM(n) ARM(n + 1) ARM(n + 2) ARM(n + 3) ARM(n + 4)
#define TWENTY(n) FIVE(n) FIVE(n + 5) FIVE(n + 10) FIVE(n + 15)
#define HUNDRED(n) TWENTY(n) TWENTY(n + 20) TWENTY(n + 40) TWENTY(n + 60) TWENTY(n + 80)

kernel void
classify(global int *out, global int *visits)
{
   int value = get_global_id(0), result;
   HUNDRED(0) HUNDRED(100) result = -1;
   out[value] += result;
}
