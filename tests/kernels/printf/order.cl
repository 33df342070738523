/* A work-item's lines come in order, from loops and functions, and each launch prints only its own. */

//! run count range 64  value int 37  value int 3  out int 0  prints "37: 0\n37: 1\n37: 2\n"
//! run count range 64  value int 5  value int 1  out int 0  prints "5: 0\n"
//! run count range 64  value int 5  value int 0  out int 0
int
say(int turn)
{
   return printf("%d: %d\n", (int)get_global_id(0), turn);
}

kernel void
count(int speaker, int turns, global int *status)
{
   if (get_global_id(0) != speaker)
      return;
   *status = 0;
   for (int turn = 0; turn < turns; turn++)
      *status |= say(turn);
}
