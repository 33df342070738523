/* Drivers print through stdio or straight to the descriptor, so it is the descriptor that is diverted. */
#include "tests/support/capture.h"

#include "tests/support/failure.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

struct capture
capture_begin(void)
{
   fflush(stdout);
   const struct capture capture = {dup(STDOUT_FILENO), memfd_create("output", MFD_CLOEXEC)};
   if (capture.original < 0 || capture.memory < 0 || dup2(capture.memory, STDOUT_FILENO) < 0)
      fail_with("cannot divert the standard output: %m");
   return capture;
}

void
capture_end(struct capture *capture, struct text *output)
{
   fflush(stdout);
   dup2(capture->original, STDOUT_FILENO);
   close(capture->original);

   char block[16384];
   ssize_t size;
   for (off_t offset = 0; (size = pread(capture->memory, block, sizeof(block), offset)) > 0; offset += size)
      text_append(output, block, size);
   close(capture->memory);
}
