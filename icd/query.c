/* Hands out the answers to queries. */
#include "icd/query.h"

cl_int
query_reserve(cl_context context, struct query query, size_t size)
{
   REQUIRE(context, !query.value || query.capacity >= size, CL_INVALID_VALUE,
           "the answer to query %#x takes %zu bytes, and there is room for %zu", query.name, size,
           query.capacity);
   if (query.size_return)
      *query.size_return = size;
   return CL_SUCCESS;
}

const struct answer *
query_find(cl_uint name, const struct answer *answers, size_t count)
{
   for (size_t i = 0; i < count; i++) {
      if (answers[i].name == name)
         return &answers[i];
   }
   return NULL;
}

static cl_int
hand_out(cl_context context, struct query query, const struct answer *answer)
{
   REQUIRE(context, answer, CL_INVALID_VALUE, "%#x is not a query for this object", query.name);
   TRY(query_reserve(context, query, answer->size));
   if (query.value && answer->size)
      memcpy(query.value, answer->data, answer->size);
   return CL_SUCCESS;
}

cl_int
query_search(cl_context context, struct query query, const struct answer *answers, size_t count,
             struct text *scratch)
{
   cl_int status = scratch->truncated ? report_status(context, RUNTIME_OUT_OF_HOST_MEMORY, "")
                                      : hand_out(context, query, query_find(query.name, answers, count));
   text_finish(scratch);
   return status;
}

void
query_list(const void *items, cl_uint count, size_t item_size, cl_uint capacity, void *list,
           cl_uint *count_return)
{
   if (list && count)
      memcpy(list, items, MIN(count, capacity) * item_size);
   if (count_return)
      *count_return = count;
}
