/* A bump allocator whose memory is freed all at once, and arrays that grow inside it.
 *
 * Allocation never returns null: past the limit, or when the system has no memory, it calls `exhausted`,
 * which must not return. An arena belongs to one thread at a time.
 */
#pragma once

#include "util/macros.h"

struct arena {
   void (*exhausted)(struct arena *arena);
   void *owner;  /* For `exhausted`. */
   size_t limit; /* Bytes. */

   struct arena_chunk *chunks;
   char *next, *end;
   size_t total;
};

/* Returns zeroed memory, aligned for any scalar. */
void *arena_allocate(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* Both end every allocation. A reset keeps a chunk for reuse. */
void arena_reset(struct arena *arena);
void arena_finish(struct arena *arena);

#define arena_new(arena, type) ((type *)arena_allocate(arena, 1, sizeof(type)))
#define arena_new_array(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

/* A growable array; all zeros is an empty one. */
#define ARRAY(type)                                                                                          \
   struct {                                                                                                  \
      __typeof__(type) *items;                                                                               \
      uint32_t count, capacity;                                                                              \
   }

void *arena_grow(struct arena *arena, void *items, uint32_t *capacity, size_t item_size)
   __attribute__((returns_nonnull));

/* The item is evaluated first, so it may read the array or push to it. */
#define array_push(arena, array, ...)                                                                        \
   do {                                                                                                      \
      __typeof__(array) array_ = (array);                                                                    \
      __typeof__(*array_->items) item_ = (__VA_ARGS__);                                                      \
      if (!array_->items || array_->count == array_->capacity)                                               \
         array_->items = arena_grow(arena, array_->items, &array_->capacity, sizeof(item_));                 \
      array_->items[array_->count++] = item_;                                                                \
   } while (0)

#define array_pop(array) ((array)->items[--(array)->count])
#define array_last(array) ((array)->items[(array)->count - 1])

/* Declares `item` as a copy of each item in turn. Items pushed meanwhile are visited too. */
#define array_for_each(item, array)                                                                          \
   for (uint32_t item##_index = 0, item##_running = 1; item##_running; item##_running = 0)                   \
      for (__typeof__(*(array)->items) item;                                                                 \
           item##_index < (array)->count && ((item) = (array)->items[item##_index], 1); item##_index++)

#define array_for_each_reverse(item, array)                                                                  \
   for (uint32_t item##_left = (array)->count, item##_running = 1; item##_running; item##_running = 0)       \
      for (__typeof__(*(array)->items) item; item##_left && ((item) = (array)->items[item##_left - 1], 1);   \
           item##_left--)
