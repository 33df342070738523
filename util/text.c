#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lengthens the text by `size` bytes and returns where they go, or null. */
static char *
extend(struct text *text, size_t size)
{
   if (text->truncated)
      return NULL;

   if (size >= text->capacity - text->length) {
      size_t capacity = MAX(text->capacity * 2, text->length + size + 64);
      char *data = realloc(text->data, capacity);
      if (!data) {
         text->truncated = true;
         return NULL;
      }
      text->data = data;
      text->capacity = capacity;
   }

   text->length += size;
   text->data[text->length] = '\0';
   return text->data + text->length - size;
}

void
text_append(struct text *text, const void *bytes, size_t size)
{
   char *place = extend(text, size);
   if (place && size)
      memcpy(place, bytes, size);
}

void
text_vprintf(struct text *text, const char *format, va_list arguments)
{
   va_list again;
   va_copy(again, arguments);
   int size = vsnprintf(NULL, 0, format, arguments);
   char *place = size < 0 ? NULL : extend(text, (size_t)size);
   if (place)
      vsnprintf(place, (size_t)size + 1, format, again);
   va_end(again);
}

void
text_printf(struct text *text, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(text, format, arguments);
   va_end(arguments);
}

bool
text_append_file(struct text *text, const char *path)
{
   FILE *file = fopen(path, "rbe");
   if (!file)
      return false;

   char buffer[16384];
   do
      text_append(text, buffer, fread(buffer, 1, sizeof(buffer), file));
   while (!feof(file) && !ferror(file) && !text->truncated);

   bool whole = !ferror(file) && !text->truncated;
   fclose(file);
   return whole;
}

void
text_finish(struct text *text)
{
   free(text->data);
   *text = (struct text){0};
}
