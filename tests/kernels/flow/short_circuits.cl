/* The right side of && and || runs only when it has to. Each digit records one call. */

//! run evaluate range 8  out int -13 -13 -13 12 -134 -134 -134 12
bool
note(int *trace, int digit, bool answer)
{
   *trace = 10 * *trace + digit;
   return answer;
}

kernel void
evaluate(global int *out)
{
   int id = get_global_id(0), trace = 0;
   bool taken = (note(&trace, 1, id % 4 == 3) && note(&trace, 2, true)) ||
                (note(&trace, 3, id & 4) && note(&trace, 4, false));
   out[id] = taken ? trace : -trace;
}
