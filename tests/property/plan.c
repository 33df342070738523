/* Structured constructs nest at random. Jumps out of several of them, and to anywhere at all, are added. */
#include "tests/property/plan.h"

struct planner {
   struct recipe *recipe;
   plan_node_list nodes;
   bool may_return, may_go_anywhere;
   plan_node_list loose_jumps; /* Their first targets are chosen when the region is complete. */
};

/* The constructs around a piece. */
struct scope {
   const struct scope *outer;
   const struct plan_label *exits[2];
   unsigned counters_in_use;
   unsigned depth_left;
};

static void plan_sequence(struct planner *planner, struct random *random, const struct scope *scope);

static struct plan_label *
new_label(struct planner *planner)
{
   return arena_new(planner->recipe->arena, struct plan_label);
}

/* Makes the label stand for the node that is added next. */
static struct plan_label *
place(struct planner *planner, struct plan_label *label)
{
   label->node = planner->nodes.count;
   return label;
}

/* A null target is the node after this one. */
static struct plan_node *
add_node(struct planner *planner, struct random *random, enum plan_exit exit, const struct plan_label *first,
         const struct plan_label *second)
{
   struct plan_node *node = arena_new(planner->recipe->arena, struct plan_node);
   array_push(planner->recipe->arena, &planner->nodes, node);
   const struct plan_label *next = place(planner, new_label(planner));
   *node = (struct plan_node){
      .random = {random_bits(random)},
      .exit = exit,
      .target_count = exit == PLAN_RETURN ? 0
                      : exit == PLAN_JUMP ? 1
                                          : 2,
      .targets = {first ? first : next, second ? second : next},
   };
   return node;
}

static struct scope
inner_scope(const struct scope *outer, const struct plan_label *end, const struct plan_label *other_exit)
{
   return (struct scope){
      outer, {end, other_exit}, outer->counters_in_use, outer->depth_left ? outer->depth_left - 1 : 0};
}

static void
plan_plain(struct planner *planner, struct random *random, const struct scope *scope)
{
   add_node(planner, random, PLAN_JUMP, NULL, NULL);
}

static void
plan_if(struct planner *planner, struct random *random, const struct scope *scope)
{
   struct plan_label *otherwise = new_label(planner), *end = new_label(planner);
   struct scope inner = inner_scope(scope, end, otherwise);
   add_node(planner, random, PLAN_SOMETIMES, NULL, otherwise);
   plan_sequence(planner, random, &inner);
   add_node(planner, random, PLAN_JUMP, end, NULL);

   place(planner, otherwise);
   inner = inner_scope(scope, end, end);
   if (one_in(random, 2))
      plan_sequence(planner, random, &inner);
   place(planner, end);
}

/* As a compiler writes "if (a && b)": the branch depends on a phi alone. */
static void
plan_short_circuit(struct planner *planner, struct random *random, const struct scope *scope)
{
   struct plan_label *test = new_label(planner), *end = new_label(planner);
   struct scope inner = inner_scope(scope, end, end);
   add_node(planner, random, PLAN_SOMETIMES, NULL, test)->sets_flag = true;
   add_node(planner, random, PLAN_JUMP, NULL, NULL)->sets_flag = true;
   place(planner, test);
   add_node(planner, random, PLAN_ON_FLAG, NULL, end);
   plan_sequence(planner, random, &inner);
   place(planner, end);
}

static void
plan_loop(struct planner *planner, struct random *random, const struct scope *scope)
{
   struct plan_label *header = new_label(planner), *latch = new_label(planner), *end = new_label(planner);
   struct scope inner = inner_scope(scope, end, latch);
   unsigned counter = scope->counters_in_use;
   bool counts = one_in(random, 2) && counter < PLAN_COUNTERS, tests_first = one_in(random, 2);
   enum plan_exit test = counts ? PLAN_WHILE_COUNTING : PLAN_WHILE_FUEL;
   if (counts) {
      struct plan_node *start = add_node(planner, random, PLAN_JUMP, NULL, NULL);
      start->resets_counter = true;
      start->counter = inner.counters_in_use++;
   }

   place(planner, header);
   if (tests_first)
      add_node(planner, random, test, NULL, end)->counter = counter;
   plan_sequence(planner, random, &inner);
   place(planner, latch);
   add_node(planner, random, tests_first ? PLAN_JUMP : test, header, end)->counter = counter;
   place(planner, end);
}

/* A case may be empty, and may fall into the next. */
static void
plan_switch(struct planner *planner, struct random *random, const struct scope *scope)
{
   struct plan_label *end = new_label(planner);
   struct scope inner = inner_scope(scope, end, end);
   inner.depth_left /= 2;
   struct plan_node *node = add_node(planner, random, PLAN_SWITCH, NULL, NULL);
   node->target_count = 2 + random_below(random, PLAN_MAX_TARGETS - 1);

   for (unsigned i = node->target_count; i-- > 0;) {
      node->targets[i] = place(planner, new_label(planner));
      if (one_in(random, 2))
         plan_sequence(planner, random, &inner);
      if (!one_in(random, 3))
         add_node(planner, random, PLAN_JUMP, end, NULL);
   }
   place(planner, end);
}

/* A break, a continue or a return, from any depth. */
static void
plan_escape(struct planner *planner, struct random *random, const struct scope *scope)
{
   while (scope->outer && !one_in(random, 3))
      scope = scope->outer;
   const struct plan_label *target = random_item(random, scope->exits);
   if (one_in(random, 2)) {
      add_node(planner, random, one_in(random, 2) ? PLAN_SOMETIMES : PLAN_MOSTLY, NULL, target);
      return;
   }

   struct plan_label *end = new_label(planner);
   add_node(planner, random, one_in(random, 2) ? PLAN_SOMETIMES : PLAN_MOSTLY, end, NULL);
   add_node(planner, random, one_in(random, 3) && planner->may_return ? PLAN_RETURN : PLAN_JUMP, target,
            NULL);
   place(planner, end);
}

static void
plan_loose_jump(struct planner *planner, struct random *random, const struct scope *scope)
{
   struct plan_node *node = add_node(planner, random, PLAN_JUMP, NULL, NULL);
   if (planner->may_go_anywhere)
      array_push(planner->recipe->arena, &planner->loose_jumps, node);
}

static void
plan_sequence(struct planner *planner, struct random *random, const struct scope *scope)
{
   static void (*const constructs[])(struct planner *, struct random *, const struct scope *) = {
      plan_plain, plan_escape, plan_loose_jump, /* These three hold no others. */
      plan_if,    plan_if,     plan_short_circuit, plan_loop, plan_loop, plan_loop, plan_switch,
   };
   for (unsigned count = 1 + random_below(random, 3); count > 0; count--) {
      struct random piece;
      if (recipe_next_piece(planner->recipe, random, &piece))
         constructs[random_below(&piece, scope->depth_left ? ARRAY_LENGTH(constructs) : 3)](planner, &piece,
                                                                                            scope);
   }
}

static void
plan_else_if_chain(struct planner *planner, struct random *random, const struct scope *scope)
{
   struct plan_label *end = new_label(planner);
   for (unsigned count = 90 + random_below(random, 60); count > 0; count--) {
      struct random piece;
      if (!recipe_next_piece(planner->recipe, random, &piece))
         continue;
      struct plan_label *otherwise = new_label(planner);
      add_node(planner, &piece, PLAN_MOSTLY, otherwise, NULL);
      add_node(planner, &piece, PLAN_JUMP, end, NULL);
      place(planner, otherwise);
   }
   plan_sequence(planner, random, scope);
   place(planner, end);
}

/* Some drivers lose track of their lanes past 80 levels. */
static void
plan_nest(struct planner *planner, struct random *random, const struct scope *scope, unsigned levels)
{
   struct random piece;
   while (levels > 0 && !recipe_next_piece(planner->recipe, random, &piece))
      levels--;
   if (levels == 0) {
      plan_sequence(planner, random, scope);
      return;
   }

   struct plan_label *header = place(planner, new_label(planner)), *end = new_label(planner);
   struct scope inner = inner_scope(scope, end, end);
   bool is_loop = one_in(&piece, 12);
   add_node(planner, &piece, is_loop ? PLAN_JUMP : PLAN_MOSTLY, NULL, end);
   plan_nest(planner, random, &inner, levels - 1);
   add_node(planner, &piece, is_loop ? PLAN_WHILE_FUEL : PLAN_JUMP, is_loop ? header : NULL, NULL);
   place(planner, end);
}

static void
plan_deep_nest(struct planner *planner, struct random *random, const struct scope *scope)
{
   plan_nest(planner, random, scope, 101 + random_below(random, 30));
}

/* No jump leaves a region, other than a return. */
static void
plan_region(struct planner *planner, struct random *random, struct scope scope,
            void (*plan_body)(struct planner *, struct random *, const struct scope *))
{
   struct plan_label *end = new_label(planner);
   uint32_t first = planner->nodes.count;
   scope.exits[0] = scope.exits[1] = end;
   planner->may_go_anywhere = one_in(random, 2);
   plan_body(planner, random, &scope);
   place(planner, end);

   while (planner->loose_jumps.count) {
      struct plan_node *node = array_pop(&planner->loose_jumps);
      struct plan_label *target = new_label(planner);
      target->node = first + random_below(&node->random, end->node - first);
      node->exit = PLAN_WHILE_FUEL;
      node->target_count = 2;
      node->targets[0] = target;
   }
}

static plan_node_list
plan_function(struct recipe *recipe, struct random *random, unsigned depth,
              void (*plan_body)(struct planner *, struct random *, const struct scope *))
{
   struct planner planner = {.recipe = recipe, .may_return = true};
   add_node(&planner, random, PLAN_JUMP, NULL, NULL);
   plan_region(&planner, random, (struct scope){.depth_left = depth}, plan_body);
   add_node(&planner, random, PLAN_RETURN, NULL, NULL);
   return planner.nodes;
}

plan_node_list
plan_graph(struct recipe *recipe, struct random *random)
{
   static const unsigned depths[] = {1, 1, 2, 2, 2, 2, 3, 3};

   /* These cost a device far more than the others, so they are few, but certain to be in a short run. */
   if (recipe->seed % 50 == 0)
      return plan_function(recipe, random, 1, recipe->seed % 100 ? plan_deep_nest : plan_else_if_chain);
   return plan_function(recipe, random, random_item(random, depths), plan_sequence);
}

plan_node_list
plan_helper(struct recipe *recipe, struct random *random)
{
   return plan_function(recipe, random, one_in(random, 3), plan_sequence);
}

/* Regions, some in a counted loop, between nodes where the group is together. */
plan_node_list
plan_program(struct recipe *recipe, struct random *random)
{
   static const unsigned depths[] = {0, 0, 1, 1, 1, 2};
   struct planner planner = {.recipe = recipe};
   for (unsigned count = 1 + random_below(random, 2); count > 0; count--) {
      bool is_loop = one_in(random, 3);
      add_node(&planner, random, PLAN_JUMP, NULL, NULL)->resets_counter = is_loop;

      /* A header shared with a divergent loop would put the barriers in different iterations. */
      struct plan_label *header = place(&planner, new_label(&planner));
      add_node(&planner, random, PLAN_JUMP, NULL, NULL);
      plan_region(&planner, random,
                  (struct scope){.counters_in_use = is_loop, .depth_left = random_item(random, depths)},
                  plan_sequence);
      add_node(&planner, random, is_loop ? PLAN_WHILE_COUNTING : PLAN_JUMP, is_loop ? header : NULL, NULL)
         ->is_uniform = true;
   }
   add_node(&planner, random, PLAN_RETURN, NULL, NULL);
   return planner.nodes;
}
