/* A group copies to and from local memory together, whether or not its size divides the count. */

//! run gather range 8 group 4  in short 0..39  out short 0..18:2 20..38:2
kernel void
gather(global const short *in, global short *out)
{
   local short shared[10];
   event_t event = async_work_group_strided_copy(shared, in + 20 * get_group_id(0), 10, 2, 0);
   wait_group_events(1, &event);
   event = async_work_group_copy(out + 10 * get_group_id(0), shared, 10, 0);
   wait_group_events(1, &event);
}
