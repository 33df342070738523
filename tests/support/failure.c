/* The one place where support code and test programs report that they cannot go on. */
#include "tests/support/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void (*failure_handler)(void);

void
fail_with(const char *format, ...)
{
   va_list arguments;
   fflush(stdout);
   va_start(arguments, format);
   vfprintf(stderr, format, arguments);
   va_end(arguments);
   fputc('\n', stderr);
   if (failure_handler)
      failure_handler();
   exit(EXIT_FAILURE);
}

void *
allocate(size_t size)
{
   void *memory = calloc(1, size);
   if (!memory)
      fail_with("no memory for %zu bytes", size);
   return memory;
}
