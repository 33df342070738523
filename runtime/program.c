/* From source to modules, and from modules to a program with its data on the device. */
#include "runtime/program_private.h"

#include "runtime/cache.h"
#include "runtime/device_private.h"
#include "runtime/environment.h"
#include "runtime/host_state.h"
#include "runtime/staging.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Starts the cache entry of a source. The three parts follow. */
struct source_entry {
   size_t dependencies_size, module_size, log_size;
};

static bool
load_source(const struct text *key, struct text *module, struct text *log)
{
   struct text value = {0};
   struct source_entry entry;
   bool found = cache_load(cache_default(), key, &value) && value.length >= sizeof(entry);
   if (found) {
      memcpy(&entry, value.data, sizeof(entry));
      const char *dependencies = value.data + sizeof(entry);
      found = value.length == sizeof(entry) + entry.dependencies_size + entry.module_size + entry.log_size &&
              frontend_dependencies_hold(dependencies, entry.dependencies_size);
      if (found) {
         text_append(module, dependencies + entry.dependencies_size, entry.module_size);
         text_append(log, dependencies + entry.dependencies_size + entry.module_size, entry.log_size);
      }
   }
   text_finish(&value);
   return found;
}

static void
store_source(const struct text *key, const struct frontend_output *output, const struct text *log)
{
   struct source_entry entry = {output->dependencies.length, output->module.length, log->length};
   struct text value = {.truncated =
                           output->dependencies.truncated || output->module.truncated || log->truncated};
   text_append(&value, &entry, sizeof(entry));
   text_append(&value, text_string(&output->dependencies), entry.dependencies_size);
   text_append(&value, text_string(&output->module), entry.module_size);
   text_append(&value, text_string(log), entry.log_size);
   cache_store(cache_default(), key, &value);
   text_finish(&value);
}

enum compiler_status
runtime_compile_source(const struct frontend_input *input, struct text *module, struct text *log)
{
   struct text key = cache_key("source"), messages = {0};
   frontend_append_key(input, &key);
   enum compiler_status status = COMPILER_SUCCESS;
   if (!load_source(&key, module, log)) {
      struct frontend_output output = {0};
      status = frontend_compile(input, &output, &messages);
      if (status == COMPILER_SUCCESS) {
         store_source(&key, &output, &messages);
         text_append(module, output.module.data, output.module.length);
      }
      text_append(log, text_string(&messages), messages.length);
      frontend_output_finish(&output);
   }
   text_finish(&key);
   text_finish(&messages);
   return module->truncated ? COMPILER_OUT_OF_MEMORY : status;
}

struct compiler_inspection
inspection_start(struct text *listing)
{
   const struct environment *environment = environment_get();
   return (struct compiler_inspection){
      .validate = environment_has(DEBUG_VALIDATE),
      .skip = environment->skip,
      .print_after = environment->print,
      .listing = listing,
   };
}

void
inspection_finish(struct text *listing)
{
   if (listing->length)
      fputs(listing->data, stderr);
   text_finish(listing);
}

static XXH128_hash_t
extend_hash(XXH128_hash_t hash, const void *bytes, size_t size)
{
   XXH128_hash_t pair[] = {hash, XXH3_128bits(bytes, size)};
   return XXH3_128bits(pair, sizeof(pair));
}

static XXH128_hash_t
identify(const struct compiler_target *target, const struct compiler_module *modules, uint32_t count)
{
   XXH128_hash_t hash = XXH3_128bits(target, sizeof(*target));
   for (const struct compiler_module *module = modules; module < modules + count; module++) {
      hash = extend_hash(hash, module->bytes, module->size);
      hash = extend_hash(hash, &module->flags, sizeof(module->flags));
      hash = extend_hash(hash, module->specializations,
                         module->specialization_count * sizeof(*module->specializations));
   }
   return hash;
}

static enum runtime_status
upload_data(struct runtime_program *program)
{
   const struct compiler_data_segment *data = compiler_program_data(program->compiled);
   if (!data->size)
      return RUNTIME_SUCCESS;
   enum runtime_status status = heap_allocate(program->device->buffer_heap, data->size, &program->data);
   if (status != RUNTIME_SUCCESS)
      return status;
   char *bytes = malloc(data->size);
   if (!bytes)
      return RUNTIME_OUT_OF_HOST_MEMORY;

   memcpy(bytes, data->bytes, data->size);
   for (uint32_t i = 0; i < data->relocation_count; i++) {
      uint64_t pointer;
      memcpy(&pointer, bytes + data->relocations[i], sizeof(pointer));
      pointer += program->data->address;
      memcpy(bytes + data->relocations[i], &pointer, sizeof(pointer));
   }
   status = staging_write(program->data, bytes, &(struct runtime_transfer){.region = {data->size, 1, 1}});
   free(bytes);
   return status;
}

static struct runtime_program *
wrap(struct runtime_device *device, struct compiler_program *compiled)
{
   uint32_t count = compiler_program_kernel_count(compiled);
   struct runtime_program *program = malloc(sizeof(*program) + count * sizeof(struct runtime_kernel));
   if (!program) {
      compiler_program_destroy(compiled);
      return NULL;
   }
   *program = (struct runtime_program){
      .references = 1, .device = device, .compiled = compiled, .kernel_count = count};
   for (uint32_t i = 0; i < count; i++) {
      program->kernels[i] =
         (struct runtime_kernel){program, i, compiler_program_kernel(compiled, i), PTHREAD_MUTEX_INITIALIZER};
      list_init(&program->kernels[i].variants);
   }
   return program;
}

enum compiler_status
runtime_program_create(struct runtime_device *device, const struct compiler_module *modules,
                       uint32_t module_count, struct text *log, struct runtime_program **result)
{
   struct text listing = {0};
   struct compiler_inspection inspection = inspection_start(&listing);
   struct compiler_program *compiled;
   fenv_t host = host_state_enter();
   enum compiler_status status =
      compiler_program_create(&device->info.target, modules, module_count, &inspection, log, &compiled);
   host_state_leave(&host);
   inspection_finish(&listing);
   if (status != COMPILER_SUCCESS)
      return status;

   struct runtime_program *program = wrap(device, compiled);
   if (!program)
      return COMPILER_OUT_OF_MEMORY;
   program->identity = identify(&device->info.target, modules, module_count);
   if (upload_data(program) != RUNTIME_SUCCESS) {
      text_printf(log, "error: the program's constant data cannot be placed on the device\n");
      runtime_program_release(program);
      return COMPILER_OUT_OF_MEMORY;
   }
   *result = program;
   return COMPILER_SUCCESS;
}

void
runtime_program_release(struct runtime_program *program)
{
   if (--program->references)
      return;
   for (uint32_t i = 0; i < program->kernel_count; i++) {
      list_for_each (link, &program->kernels[i].variants)
         variant_destroy(container_of(link, struct variant, link));
   }
   allocation_release(program->data);
   compiler_program_destroy(program->compiled);
   free(program);
}

uint32_t
runtime_program_kernel_count(const struct runtime_program *program)
{
   return program->kernel_count;
}

size_t
runtime_program_variable_size(const struct runtime_program *program)
{
   return compiler_program_data(program->compiled)->variable_size;
}

struct runtime_kernel *
runtime_program_kernel(struct runtime_program *program, uint32_t index)
{
   return &program->kernels[index];
}

const struct compiler_kernel *
runtime_kernel_description(const struct runtime_kernel *kernel)
{
   return kernel->description;
}
