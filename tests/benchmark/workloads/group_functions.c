/* Each work-group function beside the code that programs write in its place. A workload is named after its
 * kernel. */
#include "tests/benchmark/workloads.h"

#include <string.h>

#define GROUP 256

void
describe_group_function(struct job *job)
{
   const char *name = job->name;
   const int count = job_size(job, 1 << 17, 3 * GROUP), per_result = strstr(name, "reduce") ? GROUP : 1;
   const bool exclusive = strstr(name, "exclusive");
   const uint32_t *in = job_random_bytes(job, count * sizeof(uint32_t));
   uint32_t *out = job_array(job, JOB_EXACT, count / per_result * sizeof(uint32_t)), sum = 0;
   for (int i = 0; i < count; i++) {
      sum = (i % GROUP ? sum : 0) + in[i];
      out[i / per_result] = exclusive ? sum - in[i] : sum;
   }

   job->file = "group_functions";
   job->options = "-cl-std=CL3.0";
   job->feature = strstr(name, "built_in") ? "__opencl_c_work_group_collective_functions" : NULL;
   job_launch(job, name, RANGE({count}, {GROUP}), BUFFER(out), BUFFER(in));
}
