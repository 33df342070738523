/* A line from every work-item, as when debugging. */
kernel void
print(void)
{
   int item = get_global_id(0);
   printf("%d %.2f %s\n", item, item * 0.25f, "done");
}
