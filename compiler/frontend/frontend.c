/* Turns a compile into a request to the clang helper, and the reply into its output. */
#include "compiler/frontend/frontend.h"

#include "compiler/frontend/config.h"
#include "compiler/frontend/message.h"
#include "compiler/frontend/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void
append_string(struct text *message, const char *string)
{
   frontend_field_append(message, string, string ? strlen(string) : 0);
}

static void
append_input(struct text *message, const struct frontend_input *input)
{
   append_string(message, input->name ? input->name : "<source>");
   frontend_field_append(message, input->source, input->source_size);
   append_string(message, input->features);
   frontend_field_append(message, input->options->arguments.data, input->options->arguments.length);
   for (uint32_t i = 0; i < input->header_count; i++) {
      append_string(message, input->headers[i].name);
      append_string(message, input->headers[i].source);
   }
}

/* The current folder is not part of the key: it matters only through the dependencies. */
void
frontend_append_key(const struct frontend_input *input, struct text *key)
{
   const struct frontend_helper_file *helper = frontend_helper_file();
   text_printf(key, "%s %" PRId64 " %" PRId64 " %u ", FRONTEND_LLVM_VERSION, helper->size, helper->modified,
               input->header_count);
   append_input(key, input);
}

bool
frontend_available(void)
{
   return frontend_helper_file()->size;
}

static enum compiler_status
read_reply(const struct text *reply, struct frontend_output *output, struct text *log)
{
   struct frontend_field rest = {reply->data, reply->length}, messages, dependencies, module;
   if (!frontend_field_take(&rest, &messages) || !frontend_field_take(&rest, &dependencies) ||
       !frontend_field_take(&rest, &module))
      return COMPILER_OUT_OF_MEMORY;

   text_append(log, messages.data, messages.size);
   text_append(&output->dependencies, dependencies.data, dependencies.size);
   text_append(&output->module, module.data, module.size);
   if (output->dependencies.truncated || output->module.truncated)
      return COMPILER_OUT_OF_MEMORY;
   return module.size ? COMPILER_SUCCESS : COMPILER_INVALID;
}

enum compiler_status
frontend_compile(const struct frontend_input *input, struct frontend_output *output, struct text *log)
{
   *output = (struct frontend_output){0};
   if (!frontend_available()) {
      text_printf(log, "error: OpenCL C needs the clang helper, clinker-clang, which is not installed\n");
      return COMPILER_UNSUPPORTED;
   }

   struct text request = {0}, reply = {0};
   char *folder = get_current_dir_name();
   append_string(&request, folder);
   free(folder);
   append_input(&request, input);

   enum compiler_status status = COMPILER_OUT_OF_MEMORY;
   if (!request.truncated)
      status =
         frontend_helper_ask(&request, &reply, log) ? read_reply(&reply, output, log) : COMPILER_INVALID;
   text_finish(&reply);
   text_finish(&request);
   return status;
}

void
frontend_output_finish(struct frontend_output *output)
{
   text_finish(&output->module);
   text_finish(&output->dependencies);
}
