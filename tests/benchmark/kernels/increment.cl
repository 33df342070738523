/* Next to no work, but each launch leaves a trace. */
kernel void
increment(global uint *counters)
{
   counters[get_global_id(0)]++;
}
