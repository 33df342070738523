/* Plans the control-flow graph of a random function.
 *
 * Every node is reached from an earlier one, so dominators come first, as SPIR-V demands. Every cycle burns
 * fuel or advances a counter that it does not reset, so every run ends.
 */
#pragma once

#include "tests/property/recipe.h"

#define PLAN_COUNTERS 3
#define PLAN_MAX_TARGETS 6

enum plan_exit {
   PLAN_JUMP,
   PLAN_SWITCH, /* The first target is the default. */
   PLAN_RETURN,

   /* Branches, by when they take the first target. */
   PLAN_SOMETIMES,
   PLAN_MOSTLY,
   PLAN_ON_FLAG, /* The node has no statements. */
   PLAN_WHILE_FUEL,
   PLAN_WHILE_COUNTING,
};

struct plan_label {
   uint32_t node;
};

struct plan_node {
   struct random random;
   bool resets_counter, sets_flag;
   bool is_uniform; /* The whole group comes here together, so it may hold barriers. */
   unsigned counter;

   enum plan_exit exit;
   unsigned target_count;
   const struct plan_label *targets[PLAN_MAX_TARGETS];
};

typedef ARRAY(struct plan_node *) plan_node_list;

plan_node_list plan_graph(struct recipe *recipe, struct random *random);
plan_node_list plan_helper(struct recipe *recipe, struct random *random);
plan_node_list plan_program(struct recipe *recipe, struct random *random);
