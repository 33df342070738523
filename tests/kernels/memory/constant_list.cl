/* A table that points into itself, which SPIR-V cannot express and the translator cannot take. */

//! source-only
//! run walk  out int 10 30 20
typedef struct Node {
   int value;
   constant struct Node *next;
} Node;

constant Node nodes[3] = {{10, &nodes[2]}, {20, 0}, {30, &nodes[1]}};

kernel void
walk(global int *out)
{
   for (constant Node *node = nodes; node; node = node->next)
      *out++ = node->value;
}
