/* Program binaries. Every later release must read what this one writes: change the layout only under a new
 * version number.
 */
#include "icd/binary.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MAGIC "CLINKER"
#define VERSION 1
#define OPTION_UNIFORM_GROUPS (UINT32_C(1) << 30)
#define OPTION_SEALED (UINT32_C(1) << 31)

struct stored_header {
   char magic[8];
   uint64_t checksum; /* Of everything after it. */
   uint32_t version;
   uint32_t type;
   uint64_t module_count;
};

/* The specializations follow, then the code. */
struct stored_module {
   uint32_t options;
   uint32_t specialization_count;
   uint64_t size;
};

_Static_assert(sizeof(struct compiler_specialization) == 16, "specializations are stored as they are");

/* A flag's place here is its bit in a stored module, whatever value the compiler gives it. */
static const enum compiler_flag stored_flags[] = {
   COMPILER_FLAG_MAD,         COMPILER_FLAG_NO_SIGNED_ZEROS, COMPILER_FLAG_FINITE_MATH,
   COMPILER_FLAG_UNSAFE_MATH, COMPILER_FLAG_FLUSH_DENORMALS, COMPILER_FLAG_EXACT_DIVISION,
};

static size_t
specializations_size(const struct compiler_module *code)
{
   return code->specialization_count * sizeof(*code->specializations);
}

static char *
put(char *cursor, const void *bytes, size_t size)
{
   return size ? mempcpy(cursor, bytes, size) : cursor;
}

bool
binary_append(struct binary *binary, const struct binary_module *module)
{
   uint32_t count = binary->module_count;
   if (count == 0 || is_power_of_two(count)) {
      struct binary_module *modules = reallocarray(binary->modules, MAX(2 * count, 1), sizeof(*modules));
      if (!modules)
         return false;
      binary->modules = modules;
   }

   /* One allocation holds the specializations and then the code. */
   void *storage = malloc(specializations_size(&module->code) + module->code.size);
   if (!storage)
      return false;
   char *bytes = put(storage, module->code.specializations, specializations_size(&module->code));
   put(bytes, module->code.bytes, module->code.size);

   struct binary_module *copy = &binary->modules[binary->module_count++];
   *copy = *module;
   copy->code.specializations = storage;
   copy->code.bytes = bytes;
   return true;
}

void
binary_finish(struct binary *binary)
{
   for (uint32_t i = 0; i < binary->module_count; i++)
      free((void *)binary->modules[i].code.specializations);
   free(binary->modules);
   *binary = (struct binary){0};
}

size_t
binary_stored_size(const struct binary *binary)
{
   size_t size = binary->type == CL_PROGRAM_BINARY_TYPE_NONE ? 0 : sizeof(struct stored_header);
   for (uint32_t i = 0; i < binary->module_count; i++) {
      const struct compiler_module *code = &binary->modules[i].code;
      size += sizeof(struct stored_module) + specializations_size(code) + code->size;
   }
   return size;
}

static uint64_t
checksum(const char *bytes, size_t size)
{
   size_t start = offsetof(struct stored_header, version);
   return XXH3_64bits(bytes + start, size - start);
}

static char *
store_module(char *cursor, const struct binary_module *module)
{
   const struct compiler_module *code = &module->code;
   struct stored_module stored = {0, code->specialization_count, code->size};
   stored.options =
      (module->sealed ? OPTION_SEALED : 0) | (module->uniform_groups ? OPTION_UNIFORM_GROUPS : 0);
   for (unsigned bit = 0; bit < ARRAY_LENGTH(stored_flags); bit++)
      stored.options |= code->flags & stored_flags[bit] ? 1u << bit : 0;

   cursor = put(cursor, &stored, sizeof(stored));
   cursor = put(cursor, code->specializations, specializations_size(code));
   return put(cursor, code->bytes, code->size);
}

void
binary_store(const struct binary *binary, void *bytes)
{
   if (binary->type == CL_PROGRAM_BINARY_TYPE_NONE)
      return;
   struct stored_header header = {MAGIC, 0, VERSION, binary->type, binary->module_count};
   char *cursor = put(bytes, &header, sizeof(header));
   for (uint32_t i = 0; i < binary->module_count; i++)
      cursor = store_module(cursor, &binary->modules[i]);
   header.checksum = checksum(bytes, cursor - (char *)bytes);
   put(bytes, &header, sizeof(header));
}

struct reader {
   const char *next;
   size_t left;
};

/* Returns null past the end. */
static const void *
take(struct reader *reader, uint64_t size)
{
   if (size > reader->left)
      return NULL;
   reader->left -= size;
   reader->next += size;
   return reader->next - size;
}

/* The module points into the input, at any alignment. */
static bool
read_module(struct reader *reader, struct binary_module *module)
{
   struct stored_module stored;
   const void *start = take(reader, sizeof(stored));
   if (!start)
      return false;
   memcpy(&stored, start, sizeof(stored));

   struct compiler_module code = {.size = stored.size, .specialization_count = stored.specialization_count};
   for (unsigned bit = 0; bit < ARRAY_LENGTH(stored_flags); bit++)
      code.flags |= stored.options >> bit & 1 ? stored_flags[bit] : 0;
   code.specializations = take(reader, (uint64_t)stored.specialization_count * sizeof(*code.specializations));
   code.bytes = take(reader, stored.size);
   *module =
      (struct binary_module){code, stored.options & OPTION_SEALED, stored.options & OPTION_UNIFORM_GROUPS};
   return code.specializations && code.bytes && code.size;
}

static cl_int
reject(struct text *log, const char *cause)
{
   text_printf(log, "the program binary %s", cause);
   return CL_INVALID_BINARY;
}

cl_int
binary_load(struct binary *binary, const void *bytes, size_t size, struct text *log)
{
   struct stored_header header;
   struct reader reader = {bytes, size};
   if (!take(&reader, sizeof(header)) || memcmp(bytes, MAGIC, sizeof(header.magic)) != 0)
      return reject(log, "was not written by Clinker");
   memcpy(&header, bytes, sizeof(header));
   if (header.checksum != checksum(bytes, size))
      return reject(log, "is damaged or cut short: its checksum does not match");
   if (header.version != VERSION)
      return reject(log, "was written by a later release of Clinker");
   if (header.type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT &&
       header.type != CL_PROGRAM_BINARY_TYPE_LIBRARY && header.type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
      return reject(log, "is of an unknown type");

   binary->type = header.type;
   for (uint64_t i = 0; i < header.module_count; i++) {
      struct binary_module module;
      if (!read_module(&reader, &module))
         return reject(log, "ends inside a module");
      if (!binary_append(binary, &module)) {
         text_printf(log, "out of memory");
         return CL_OUT_OF_HOST_MEMORY;
      }
   }
   return reader.left || !binary->module_count ? reject(log, "has a wrong module count") : CL_SUCCESS;
}
