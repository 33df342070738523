/* A growable string on the heap, for logs and listings; it holds any bytes. All zeros is an empty one.
 *
 * When memory runs out, `truncated` is set and that append and all later ones are dropped.
 */
#pragma once

#include "util/macros.h"

#include <stdarg.h>

struct text {
   char *data; /* Null, or ends in a zero byte that `length` does not count. */
   size_t length, capacity;
   bool truncated;
};

void text_append(struct text *text, const void *bytes, size_t size);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(struct text *text, const char *format, va_list arguments);
void text_finish(struct text *text);

/* Appends a whole file. Returns false, with errno set, if it cannot be read. */
bool text_append_file(struct text *text, const char *path);

static inline const char *
text_string(const struct text *text)
{
   return text->data ? text->data : "";
}
