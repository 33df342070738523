/* What is common to all kinds of command: the memory that they use, and their way into the stream. */
#include "runtime/command.h"

#include "runtime/texture.h"

#include <stdlib.h>

struct command *
command_create(const struct runtime_request *request, const struct command_kind *kind, uint32_t max_uses,
               size_t payload_size)
{
   size_t payload_offset =
      align_up(sizeof(struct command) + max_uses * (sizeof(struct use) + sizeof(struct hazard_access)),
               sizeof(max_align_t));
   struct command *command = calloc(1, payload_offset + payload_size);
   if (!command)
      return NULL;
   event_init(&command->event, request_device(request), RUNTIME_STAGE_QUEUED);
   command->kind = kind;
   command->blocking = request->blocking;
   command->uses = (struct use *)(command + 1);
   command->accesses = (struct hazard_access *)(command->uses + max_uses);
   command->payload = (char *)command + payload_offset;
   return command;
}

struct storage *
command_use(struct command *command, struct runtime_memory *memory, size_t offset, size_t size,
            uint32_t access)
{
   struct storage *storage;
   enum runtime_status status = memory_storage(memory, command->event.device, &storage);
   if (status != RUNTIME_SUCCESS) {
      command->event.status = status;
      return NULL;
   }
   memory_hold(memory);
   uint64_t begin = storage->allocation->address + memory->offset + offset;
   command->accesses[command->use_count] = (struct hazard_access){begin, begin + size, access};
   command->uses[command->use_count++] = (struct use){memory, storage};
   return storage;
}

void
command_use_allocation(struct command *command, const struct allocation *allocation, uint32_t access)
{
   command->accesses[command->use_count++] =
      (struct hazard_access){allocation->address, allocation->address + allocation->size, access};
}

void
command_use_anywhere(struct command *command, uint32_t access)
{
   command->accesses[command->use_count++] = hazard_anywhere(access);
}

static void
note_uses(struct command *command)
{
   struct runtime_device *device = command->event.device;
   for (uint32_t i = 0; i < command->use_count; i++) {
      const struct use *use = &command->uses[i];
      if (use->memory ? use->memory->root->aliases_host : command->accesses[i].end == UINT64_MAX)
         device->opaque_serial = command->serial;
      if (use->memory)
         use->storage->last_use = command->serial;
      if (use->memory && command_writes(command, i))
         use->storage->last_write = command->serial;
   }
}

static enum runtime_status
record(struct command *command)
{
   struct stream *stream = &command->event.device->stream;
   enum runtime_status status = stream_begin(stream);
   if (status != RUNTIME_SUCCESS)
      return status;
   command->serial = stream_latest(stream);
   if (command->profiled &&
       (status = stream_start_timing(stream, &command->event.execution)) != RUNTIME_SUCCESS)
      return status;
   if (command->kind->record) {
      textures_before_recording(command);
      status = command->kind->record(command, stream_order(stream, command->accesses, command->use_count));
      textures_after_recording(command);
      note_uses(command);
   }
   if (command->profiled)
      stream_stop_timing(stream);
   return status;
}

static bool
route(struct command *command, uint64_t *due)
{
   const struct command_kind *kind = command->kind;
   if ((command->event.status = textures_expose_bytes(command)) != RUNTIME_SUCCESS)
      return false;
   if (kind->plan && kind->plan(command, due)) {
      /* Times that overlapped those of an earlier command would look like a broken order. */
      if (command->profiled)
         *due = command->serial;
      return true;
   }
   if (kind->record || command->profiled)
      command->event.status = record(command);
   *due = command->serial;
   return kind->run && !kind->plan && command->event.status == RUNTIME_SUCCESS;
}

bool
command_dispatch(struct command *command, uint64_t *due)
{
   bool deferred = route(command, due);
   for (uint32_t i = 0; i < command->use_count; i++) {
      if (command->uses[i].memory && command_writes(command, i))
         command->uses[i].storage->version++;
   }
   return deferred;
}
