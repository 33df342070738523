/* Answers the driver's requests on standard input, which is a socket, until the driver goes away. */
#include "compiler/frontend/helper/helper.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <cstdio>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>

/* Clang recurses over expressions, and generated kernels have long ones. */
constexpr size_t stack_size = 256 << 20;

/* Freed memory up to this size is kept for the next compile, which then takes no page faults. */
constexpr int kept_memory = 32 << 20;

static llvm::StringRef
take(frontend_field &rest)
{
   frontend_field field = {"", 0};
   if (!frontend_field_take(&rest, &field))
      rest.size = 0;
   return {field.data, field.size};
}

static request
read_request(const text &message)
{
   frontend_field rest = {message.data, message.length};
   request request;
   request.folder = take(rest);
   request.hash = XXH3_64bits(rest.data, rest.size);
   request.source = {take(rest), take(rest)};
   take(rest).split(request.features, ' ', -1, false);
   for (llvm::StringRef arguments = take(rest); !arguments.empty(); arguments = arguments.split('\0').second)
      request.arguments.push_back(arguments.data());
   while (rest.size)
      request.headers.push_back({take(rest), take(rest)});
   return request;
}

/* Replies before the module is torn down, which the driver need not wait for. */
static void
answer(const request &request)
{
   llvm::LLVMContext context;
   std::string log, spirv;
   text dependencies = {}, reply = {};
   std::unique_ptr<llvm::Module> module = compile(request, context, &dependencies, log);
   if (module && !dependencies.truncated) {
      module->setModuleIdentifier(std::to_string(request.hash));
      spirv = translate(*module, log);
   }

   frontend_field_append(&reply, log.data(), log.size());
   frontend_field_append(&reply, dependencies.data, dependencies.length);
   frontend_field_append(&reply, spirv.data(), spirv.size());
   frontend_message_send(STDIN_FILENO, &reply);
   text_finish(&reply);
   text_finish(&dependencies);
}

static void *
serve(void *)
{
   for (text message = {}; frontend_message_receive(STDIN_FILENO, &message); text_finish(&message)) {
      request request = read_request(message);
      if (chdir(std::string(request.folder).c_str()))
         request.folder = "/";
      answer(request);

      /* Staying would keep the folder's file system from being unmounted. */
      if (chdir("/"))
         break;
   }
   _exit(0);
}

int
main()
{
   const rlimit no_core_dump = {};
   setrlimit(RLIMIT_CORE, &no_core_dump);
   mallopt(M_ARENA_MAX, 1);
   mallopt(M_TRIM_THRESHOLD, kept_memory);
   mallopt(M_MMAP_THRESHOLD, kept_memory);

   pthread_attr_t attributes;
   pthread_attr_init(&attributes);
   pthread_attr_setstacksize(&attributes, stack_size);
   pthread_t server;
   if (int error = pthread_create(&server, &attributes, serve, nullptr)) {
      fprintf(stderr, "cannot start a thread: %s\n", strerror(error));
      return 1;
   }

   /* Watching from a second thread ends even a long compile as soon as nobody waits for it. */
   pollfd driver = {STDIN_FILENO, POLLRDHUP, 0};
   TEMP_FAILURE_RETRY(poll(&driver, 1, -1));
   _exit(0);
}
