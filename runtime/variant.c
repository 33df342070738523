/* A variant's shader comes from the disk cache or the compiler, and its pipeline from the driver. */
#include "runtime/cache.h"
#include "runtime/device_private.h"
#include "runtime/environment.h"
#include "runtime/host_state.h"
#include "runtime/program_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The numbers at the start of a variant, without the padding before its pointer. */
#define FIXED_KEY_SIZE (offsetof(struct compiler_variant, enqueued_local_size) + 3 * sizeof(uint32_t))

static const VkDescriptorType descriptor_types[] = {
   [COMPILER_BINDING_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
   [COMPILER_BINDING_DATA_SEGMENT] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
   [COMPILER_BINDING_ARGUMENTS] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
   [COMPILER_BINDING_PRINTF] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
   [COMPILER_BINDING_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
   [COMPILER_BINDING_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
   [COMPILER_BINDING_UNIFORM_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
   [COMPILER_BINDING_STORAGE_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
   [COMPILER_BINDING_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
};

static size_t
facts_size(const struct runtime_kernel *kernel)
{
   return kernel->description->argument_count * sizeof(uint32_t);
}

static struct text
shader_key(const struct runtime_kernel *kernel, const struct compiler_variant *variant)
{
   struct text key = cache_key("shader");
   text_append(&key, &kernel->program->identity, sizeof(kernel->program->identity));
   text_append(&key, &kernel->index, sizeof(kernel->index));
   text_append(&key, variant, FIXED_KEY_SIZE);
   text_append(&key, variant->argument_facts, facts_size(kernel));
   return key;
}

static struct compiler_shader *
load_shader(const struct text *key)
{
   struct text value = {0};
   if (cache_load(cache_default(), key, &value) && value.length >= sizeof(struct compiler_shader) &&
       ((struct compiler_shader *)value.data)->size == value.length)
      return (struct compiler_shader *)value.data;
   text_finish(&value);
   return NULL;
}

static enum runtime_status
obtain_shader(const struct runtime_kernel *kernel, struct variant *variant, struct text *log)
{
   struct text listing = {0}, key = shader_key(kernel, &variant->key);
   struct compiler_inspection inspection = inspection_start(&listing);
   bool cached = !inspection.validate && !inspection.skip && !inspection.print_after;
   enum compiler_status status = COMPILER_SUCCESS;
   if (!cached || !(variant->shader = load_shader(&key))) {
      status = compiler_compile(kernel->program->compiled, kernel->index, &variant->key, &inspection, log,
                                &variant->shader);
      if (status == COMPILER_SUCCESS && cached)
         cache_store(cache_default(), &key,
                     &(struct text){.data = (char *)variant->shader, .length = variant->shader->size});
   }
   inspection_finish(&listing);
   text_finish(&key);
   if (status == COMPILER_SUCCESS)
      return RUNTIME_SUCCESS;
   return status == COMPILER_OUT_OF_MEMORY ? RUNTIME_OUT_OF_HOST_MEMORY : RUNTIME_OUT_OF_RESOURCES;
}

/* A module may give its kernel any name, so only the start that is an identifier goes into the file's. */
static void
dump_shader(const char *folder, const char *name, const struct compiler_shader *shader)
{
   const char *identifier = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
   const uint32_t *code = compiler_shader_code(shader);
   size_t size = shader->code_word_count * sizeof(*code);
   struct text path = {0};
   text_printf(&path, "%s/%.*s-%016llx.spv", folder, (int)MIN(strspn(name, identifier), 100), name,
               (unsigned long long)XXH3_64bits(code, size));
   FILE *file = fopen(text_string(&path), "wbe");
   bool written = file && fwrite(code, size, 1, file) == 1;
   if ((file && fclose(file) != 0) || !written)
      fprintf(stderr, "clinker: cannot write %s: %m\n", text_string(&path));
   text_finish(&path);
}

static enum runtime_status
create_variant(struct runtime_kernel *kernel, const struct compiler_variant *key, struct text *log,
               struct variant **result)
{
   struct variant *variant = calloc(1, sizeof(*variant) + facts_size(kernel));
   if (!variant)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   variant->key = *key;
   variant->key.argument_facts = memcpy(variant->argument_facts, key->argument_facts, facts_size(kernel));

   fenv_t host = host_state_enter();
   enum runtime_status status = obtain_shader(kernel, variant, log);
   host_state_leave(&host);
   if (status != RUNTIME_SUCCESS) {
      free(variant);
      return status;
   }
   if (environment_get()->dump)
      dump_shader(environment_get()->dump, kernel->description->name, variant->shader);
   list_insert_after(&kernel->variants, &variant->link);
   *result = variant;
   return RUNTIME_SUCCESS;
}

static enum runtime_status
create_pipeline(const struct runtime_kernel *kernel, struct variant *variant, struct text *log)
{
   const struct compiler_shader *shader = variant->shader;
   VkDescriptorType *types = calloc(shader->binding_count + 1, sizeof(*types));
   if (!types)
      return RUNTIME_OUT_OF_HOST_MEMORY;
   for (uint32_t i = 0; i < shader->binding_count; i++)
      types[i] = descriptor_types[compiler_shader_bindings(shader)[i].kind];
   struct pipeline_description description = {compiler_shader_code(shader),
                                              shader->code_word_count * sizeof(uint32_t),
                                              shader->push_size,
                                              shader->binding_count,
                                              types,
                                              shader->subgroup_size};
   fenv_t host = host_state_enter();
   enum runtime_status status = pipeline_init(&variant->pipeline, kernel->program->device, &description);
   host_state_leave(&host);
   free(types);

   variant->has_pipeline = status == RUNTIME_SUCCESS;
   if (!variant->has_pipeline) {
      text_printf(log, "error: the Vulkan driver refuses kernel '%s'\n", kernel->description->name);
      pipeline_finish(&variant->pipeline);
   }
   return status;
}

static enum runtime_status
find_or_create(struct runtime_kernel *kernel, const struct compiler_variant *key, struct text *log,
               struct variant **result)
{
   list_for_each (link, &kernel->variants) {
      struct variant *variant = container_of(link, struct variant, link);
      if (memcmp(&variant->key, key, FIXED_KEY_SIZE) == 0 &&
          memcmp(variant->argument_facts, key->argument_facts, facts_size(kernel)) == 0) {
         list_remove(link);
         list_insert_after(&kernel->variants, link);
         *result = variant;
         return RUNTIME_SUCCESS;
      }
   }
   return create_variant(kernel, key, log, result);
}

enum runtime_status
variant_get(struct runtime_kernel *kernel, const struct compiler_variant *key, struct text *log,
            struct variant **variant)
{
   pthread_mutex_lock(&kernel->lock);
   enum runtime_status status = find_or_create(kernel, key, log, variant);
   if (status == RUNTIME_SUCCESS && !(*variant)->has_pipeline &&
       (*variant)->shader->local_memory_size <= kernel->program->device->info.local_memory_size)
      status = create_pipeline(kernel, *variant, log);
   pthread_mutex_unlock(&kernel->lock);
   return status;
}

void
variant_destroy(struct variant *variant)
{
   if (variant->has_pipeline)
      pipeline_finish(&variant->pipeline);
   free(variant->shader);
   free(variant);
}

/* The answer must not depend on what was launched, so it comes from the variant that assumes the least. */
enum runtime_status
runtime_kernel_usage(struct runtime_kernel *kernel, struct text *log, struct runtime_kernel_usage *usage)
{
   static const uint32_t no_facts[COMPILER_MAX_ARGUMENTS];
   const struct runtime_device *device = kernel->program->device;
   struct compiler_variant key = {.facts = device->prefers_binding ? COMPILER_FACT_BINDABLE : 0,
                                  .local_size = {device->grid.preferred_group_size, 1, 1},
                                  .argument_facts = no_facts};
   if (kernel->description->required_local_size[0])
      memcpy(key.local_size, kernel->description->required_local_size, sizeof(key.local_size));

   struct variant *variant;
   pthread_mutex_lock(&kernel->lock);
   enum runtime_status status = find_or_create(kernel, &key, log, &variant);
   pthread_mutex_unlock(&kernel->lock);
   if (status == RUNTIME_SUCCESS)
      *usage = (struct runtime_kernel_usage){variant->shader->local_memory_size,
                                             variant->shader->private_memory_size};
   return status;
}
