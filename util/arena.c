#include "util/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALLEST_CHUNK ((size_t)16 << 10)
#define LARGEST_CHUNK ((size_t)4 << 20)
#define ALIGNMENT alignof(max_align_t)

struct arena_chunk {
   struct arena_chunk *previous;
   size_t size;
   alignas(max_align_t) char bytes[];
};

static _Noreturn void
exhaust(struct arena *arena)
{
   arena->exhausted(arena);
   __builtin_unreachable();
}

static void
start_chunk(struct arena *arena, struct arena_chunk *chunk)
{
   arena->next = chunk->bytes;
   arena->end = chunk->bytes + chunk->size;
   ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
}

static void
add_chunk(struct arena *arena, size_t needed)
{
   size_t size = MAX(needed, MIN(MAX(arena->total, SMALLEST_CHUNK), LARGEST_CHUNK));
   struct arena_chunk *chunk = arena->total + size <= arena->limit ? malloc(sizeof(*chunk) + size) : NULL;
   if (!chunk)
      exhaust(arena);

   *chunk = (struct arena_chunk){.previous = arena->chunks, .size = size};
   arena->chunks = chunk;
   arena->total += size;
   start_chunk(arena, chunk);
}

void *
arena_allocate(struct arena *arena, size_t count, size_t size)
{
   size_t bytes;
   if (__builtin_mul_overflow(count, size, &bytes) || bytes > arena->limit)
      exhaust(arena);

   size_t padded = align_up(MAX(bytes, 1), ALIGNMENT);
   if (!arena->next || padded > (size_t)(arena->end - arena->next))
      add_chunk(arena, padded);

   char *memory = arena->next;
   arena->next += padded;
   ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
   return memset(memory, 0, bytes);
}

void *
arena_copy(struct arena *arena, const void *data, size_t size)
{
   void *copy = arena_allocate(arena, 1, size);
   return size ? memcpy(copy, data, size) : copy;
}

char *
arena_format(struct arena *arena, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
   va_end(arguments);

   char *string = arena_allocate(arena, 1, size);
   va_start(arguments, format);
   vsnprintf(string, size, format, arguments);
   va_end(arguments);
   return string;
}

void *
arena_grow(struct arena *arena, void *items, uint32_t *capacity, size_t item_size)
{
   if (*capacity > UINT32_MAX / 2)
      exhaust(arena);

   uint32_t grown_capacity = MAX(*capacity * 2, 2);
   void *grown = arena_allocate(arena, grown_capacity, item_size);
   if (items)
      memcpy(grown, items, *capacity * item_size);
   *capacity = grown_capacity;
   return grown;
}

static void
free_chunks(struct arena_chunk *chunk)
{
   while (chunk) {
      struct arena_chunk *previous = chunk->previous;
      free(chunk);
      chunk = previous;
   }
}

void
arena_reset(struct arena *arena)
{
   struct arena_chunk *newest = arena->chunks;
   if (!newest)
      return;

   free_chunks(newest->previous);
   newest->previous = NULL;
   arena->total = newest->size;
   start_chunk(arena, newest);
}

void
arena_finish(struct arena *arena)
{
   free_chunks(arena->chunks);
   arena->chunks = NULL;
   arena->next = arena->end = NULL;
   arena->total = 0;
}
