/* The clGet*Info calls: each lists its answers in a table, and one function hands out the one asked for. */
#pragma once

#include "icd/error.h"
#include "util/text.h"

#include <string.h>

/* The last four arguments of every query. */
struct query {
   cl_uint name;
   size_t capacity;
   void *value;
   size_t *size_return;
};

struct answer {
   cl_uint name;
   size_t size;
   const void *data;
};

/* The data of an answer lives until the end of the enclosing block. */
#define ANSWER(name, type, value)                                                                            \
   {                                                                                                         \
      name, sizeof(type), &(type)                                                                            \
      {                                                                                                      \
         value                                                                                               \
      }                                                                                                      \
   }
#define ANSWER_ARRAY(name, items, count) {name, (count) * sizeof(*(items)), items}
#define ANSWER_STRING(name, string) {name, strlen(string) + 1, string}
#define ANSWER_LITERAL(name, string) {name, sizeof(string), string}
#define ANSWER_EMPTY(name) {name, 0, NULL}

/* Checks the caller's room and reports the size, for an answer that its owner writes in place. */
cl_int query_reserve(cl_context context, struct query query, size_t size);

/* Returns null if the table has no such answer. */
const struct answer *query_find(cl_uint name, const struct answer *answers, size_t count);

cl_int query_search(cl_context context, struct query query, const struct answer *answers, size_t count,
                    struct text *scratch);

/* The second form is for answers that were put together in a text, which it finishes. */
#define query_answer(context, query, answers) query_answer_with(context, query, answers, &(struct text){0})
#define query_answer_with(context, query, answers, scratch)                                                  \
   query_search(context, query, answers, ARRAY_LENGTH(answers), scratch)

/* Answers a call that lists objects: clGetPlatformIDs or clGetDeviceIDs. */
void query_list(const void *items, cl_uint count, size_t item_size, cl_uint capacity, void *list,
                cl_uint *count_return);
