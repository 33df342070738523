/* Pointers survive being stored in global, local and private memory. */

//! run through_a_buffer  out ulong ?*2  inout int 1 2 -> 1 12  inout int 3 4 -> 13 4  value int 1
kernel void
through_a_buffer(global ulong *room, global int *a, global int *b, int one)
{
   global int *global *slots = (global int *global *)room;
   slots[0] = a + 1;
   slots[one] = b;
   *slots[one - 1] += 10;
   *slots[1] += 10;
}

//! run through_local_memory range 2 group 2  in int 1 2  in int 30 40  out int 140 1
typedef struct {
   global const int *source;
   local int *bonus;
} Link;

kernel void
through_local_memory(global const int *a, global const int *b, global int *out)
{
   local Link links[2];
   local int bonuses[2];
   size_t i = get_local_id(0);
   bonuses[i] = 100 * i;
   links[i] = (Link){(i ? b : a) + i, &bonuses[i]};
   barrier(CLK_LOCAL_MEM_FENCE);
   out[i] = *links[1 - i].source + *links[1 - i].bonus;
}

//! run private_list  in int 4 1 3 5 2  value int 5  out int 1..5
typedef struct Node {
   struct Node *next;
   int value;
} Node;

kernel void
private_list(global const int *in, int count, global int *out)
{
   Node nodes[8], *head = 0;
   for (int i = 0; i < count; i++) {
      Node **link = &head;
      while (*link && (*link)->value < in[i])
         link = &(*link)->next;
      nodes[i] = (Node){*link, in[i]};
      *link = &nodes[i];
   }
   for (; head; head = head->next)
      *out++ = head->value;
}
