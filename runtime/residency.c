/* Contents travel whole, through the host. */
#include "runtime/residency.h"

#include "runtime/scheduler.h"
#include "runtime/staging.h"

#include <stdlib.h>

#define BOUNCE_SIZE (16 << 20)

static bool
migrates(const struct use *use)
{
   return use->memory && memory_migrates(use->memory);
}

bool
residency_is_involved(const struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++) {
      if (migrates(&command->uses[i]))
         return true;
   }
   return false;
}

static bool
is_available(const struct use *use, bool writing)
{
   const struct runtime_memory *root = use->memory->root;
   for (const struct storage *other = root->storages; other < root->storages + root->storage_count; other++) {
      if (other != use->storage && (other->writers || (writing && other->readers)))
         return false;
   }
   return !use->storage->filling;
}

static void
outdate_others(const struct use *use)
{
   struct runtime_memory *root = use->memory->root;
   for (struct storage *other = root->storages; other < root->storages + root->storage_count; other++)
      other->outdated = other != use->storage;
}

bool
residency_claim(struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++) {
      if (migrates(&command->uses[i]) && !is_available(&command->uses[i], command_writes(command, i)))
         return false;
   }
   for (uint32_t i = 0; i < command->use_count; i++) {
      struct storage *storage = command->uses[i].storage;
      if (!migrates(&command->uses[i]))
         continue;
      ++*(command_writes(command, i) ? &storage->writers : &storage->readers);
      storage->filling = storage->outdated;
   }
   return true;
}

/* No other device has a claim while one writes, so the others need not know before the writer ends. */
void
residency_release(struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++) {
      struct storage *storage = command->uses[i].storage;
      if (!migrates(&command->uses[i]))
         continue;
      --*(command_writes(command, i) ? &storage->writers : &storage->readers);
      if (command_writes(command, i) && !storage->outdated)
         outdate_others(&command->uses[i]);
   }
}

static bool
is_filling(const struct use *use)
{
   return migrates(use) && use->storage->filling;
}

bool
residency_needs_filling(const struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++) {
      if (is_filling(&command->uses[i]))
         return true;
   }
   return false;
}

static enum runtime_status
copy_across(struct allocation *destination, struct allocation *source, size_t size)
{
   if (source->pointer)
      return staging_write(destination, source->pointer, &(struct runtime_transfer){.region = {size, 1, 1}});

   void *bounce = malloc(MIN(size, BOUNCE_SIZE));
   enum runtime_status status = bounce ? RUNTIME_SUCCESS : RUNTIME_OUT_OF_HOST_MEMORY;
   for (size_t offset = 0; offset < size && status == RUNTIME_SUCCESS; offset += BOUNCE_SIZE) {
      size_t part = MIN(size - offset, BOUNCE_SIZE);
      status = staging_read(bounce, source, &(struct runtime_transfer){{offset}, {0}, {part, 1, 1}});
      if (status == RUNTIME_SUCCESS)
         status = staging_write(destination, bounce, &(struct runtime_transfer){{0}, {offset}, {part, 1, 1}});
   }
   free(bounce);
   return status;
}

/* Returns null if the storage needs no filling. Otherwise it counts as filled, since a command may use it
 * twice. */
static const struct storage *
take_source(const struct use *use)
{
   const struct storage *source = NULL;
   scheduler_lock();
   if (is_filling(use) && use->storage->outdated) {
      for (source = use->memory->root->storages; source->outdated || source->filling;)
         source++;
      use->storage->outdated = false;
      use->storage->version++;
   }
   scheduler_unlock();
   return source;
}

enum runtime_status
residency_fill(struct command *command)
{
   enum runtime_status status = RUNTIME_SUCCESS;
   for (uint32_t i = 0; i < command->use_count && status == RUNTIME_SUCCESS; i++) {
      const struct use *use = &command->uses[i];
      const struct storage *source = take_source(use);
      if (source)
         status = copy_across(use->storage->allocation, source->allocation, use->memory->root->size);
   }
   return status;
}

void
residency_end_filling(struct command *command)
{
   for (uint32_t i = 0; i < command->use_count; i++) {
      struct storage *storage = command->uses[i].storage;
      if (!is_filling(&command->uses[i]))
         continue;
      storage->filling = false;
      storage->outdated = command->event.status != RUNTIME_SUCCESS;
   }
}

enum runtime_status
runtime_enqueue_migrate(const struct runtime_request *request, struct runtime_memory *const *memories,
                        uint32_t count)
{
   static const struct command_kind migration;
   struct command *command = command_create(request, &migration, count, 0);
   for (uint32_t i = 0; command && i < count; i++)
      command_use(command, memories[i], 0, memories[i]->size, COMPILER_ACCESS_READ);
   return command_enqueue(command, request);
}
