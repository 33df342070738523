/* A circular, doubly linked list whose links lie inside its items. The head is a link too. */
#pragma once

#include "util/macros.h"

struct list {
   struct list *previous, *next;
};

#define LIST_EMPTY_HEAD(head) {&(head), &(head)}
#define container_of(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

/* Declares `link` as each link in turn. The body may remove it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `link` is a name. */
#define list_for_each(link, head)                                                                            \
   for (struct list *link = (head)->next, *link##_next = link->next; link != (head);                         \
        link = link##_next, link##_next = link->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void
list_init(struct list *head)
{
   head->previous = head->next = head;
}

static inline bool
list_is_empty(const struct list *head)
{
   return head->next == head;
}

static inline void
list_insert_after(struct list *place, struct list *link)
{
   *link = (struct list){place, place->next};
   place->next->previous = link;
   place->next = link;
}

static inline void
list_append(struct list *head, struct list *link)
{
   list_insert_after(head->previous, link);
}

static inline void
list_remove(struct list *link)
{
   link->previous->next = link->next;
   link->next->previous = link->previous;
}

/* Removes and returns the first link of a list that is not empty. */
static inline struct list *
list_pop(struct list *head)
{
   struct list *link = head->next;
   head->next = link->next;
   link->next->previous = head;
   return link;
}
