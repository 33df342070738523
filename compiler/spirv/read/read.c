/* The order in which modules are read. */
#include "compiler/spirv/read/read.h"

#include "compiler/spirv/read/instructions.h"
#include "compiler/spirv/read/link.h"

static const struct decorations undecorated;

static void
check_form(struct reader *reader, uint32_t opcode, uint32_t word_count)
{
   if (opcode >= spirv_form_count || !spirv_forms[opcode].least_words)
      reader_fail(reader, "opcode %u is not in SPIR-V's grammar", opcode);

   struct spirv_form form = spirv_forms[opcode];
   if (word_count < form.least_words || (form.is_fixed && word_count > form.least_words))
      reader_fail(reader, "has too %s operands", word_count < form.least_words ? "few" : "many");
}

static void
add_id(struct reader *reader, uint32_t number, uint32_t offset)
{
   if (number == 0 || number >= reader->bound)
      reader_fail(reader, "result %%%u is outside the id bound, %u", number, reader->bound);
   if (reader->ids[number])
      reader_fail(reader, "%%%u is already defined at word %u", number, reader->ids[number]->offset);

   reader->ids[number] = arena_new(reader->scratch, struct id);
   *reader->ids[number] = (struct id){.offset = offset, .decorations = &undecorated};
}

static _Noreturn void
refuse_instruction(struct reader *reader)
{
   const char *capability = spirv_opcode_capability(reader->instruction.opcode);
   if (capability)
      reader_refuse(reader, "the instruction is not supported (capability %s)", capability);
   reader_refuse(reader, "the instruction is not supported");
}

/* Afterwards every instruction has a rule and the words that its form promises, and every result an id. */
static void
index_module(struct reader *reader)
{
   for (uint32_t offset = SPIRV_HEADER_WORDS; offset < reader->word_count;) {
      const uint32_t *words = &reader->words[offset];
      uint32_t opcode = spirv_opcode(words[0]);
      reader->instruction = (struct instruction){.opcode = opcode, .offset = offset};

      check_form(reader, opcode, spirv_word_count(words[0]));
      if (spirv_forms[opcode].has_result)
         add_id(reader, words[1 + spirv_forms[opcode].has_type], offset);

      /* At once, since it explains all else that is wrong with a graphics shader. */
      if (opcode == SpvOpMemoryModel)
         instruction_read(reader, offset, RULE_IN_MODULE);
      if (!instruction_rule(opcode)) {
         reader_seek(reader, offset);
         refuse_instruction(reader);
      }
      offset += spirv_word_count(words[0]);
   }

   if (!reader->has_memory_model)
      ir_fail(reader->context, COMPILER_INVALID, "%sOpMemoryModel is missing", reader->label);
}

static void
open_module(struct reader *reader)
{
   const struct compiler_module *source = reader->source;
   struct text *log = reader->context->log;
   enum compiler_status status = compiler_module_check(source->bytes, source->size, log);
   if (status != COMPILER_SUCCESS)
      ir_fail(reader->context, status, "%sthe module cannot be read", reader->label);

   reader->words = spirv_copy_words(reader->scratch, source->bytes, source->size);
   reader->word_count = source->size / sizeof(uint32_t);
   reader->bound = reader->words[SPIRV_BOUND_WORD];
   reader->ids = arena_new_array(reader->scratch, struct id *, reader->bound);
   reader->budget = SPIRV_BASE_BUDGET + (uint64_t)SPIRV_BUDGET_PER_WORD * reader->word_count;

   for (uint32_t i = 0; i < source->specialization_count; i++) {
      const struct compiler_specialization *given = &source->specializations[i];
      *map_insert(reader->scratch, &reader->specializations, &given->id, sizeof(given->id)) = (void *)given;
   }
}

static void
read_declarations(struct reader *reader)
{
   open_module(reader);
   index_module(reader);
   for (uint32_t offset = SPIRV_HEADER_WORDS; offset < reader->word_count; offset = reader->instruction.next)
      instruction_read(reader, offset, RULE_IN_MODULE);
}

struct ir_module *
spirv_read(struct ir_context *context, const struct compiler_module *modules, uint32_t module_count)
{
   struct ir_module *module = ir_module_create(context);
   struct linker linker = {.module = module};
   struct map library_functions = {0};
   struct reader *readers = arena_new_array(&context->scratch, struct reader, module_count);

   for (uint32_t i = 0; i < module_count; i++) {
      readers[i] = (struct reader){
         .context = context,
         .scratch = &context->scratch,
         .module = module,
         .linker = &linker,
         .source = &modules[i],
         .label = module_count > 1 ? arena_format(&context->scratch, "module %u: ", i + 1) : "",
         .site = {.builder = &readers[i].builder, .flags = modules[i].flags, .functions = &library_functions},
      };
      read_declarations(&readers[i]);
   }

   for (uint32_t i = 0; i < module_count; i++) {
      kernels_create(&readers[i]);
      array_for_each (function, &readers[i].functions)
         blocks_read(&readers[i], function);
   }

   link_finish(&linker);
   return module;
}
