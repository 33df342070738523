/* Framing: a message, like each of its fields, starts with its size. */
#include "compiler/frontend/message.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

void
frontend_field_append(struct text *message, const void *data, size_t size)
{
   text_append(message, &size, sizeof(size));
   text_append(message, data, size);
   text_append(message, "", 1);
}

bool
frontend_field_take(struct frontend_field *rest, struct frontend_field *field)
{
   size_t size;
   if (rest->size < sizeof(size))
      return false;

   memcpy(&size, rest->data, sizeof(size));
   const char *data = rest->data + sizeof(size);
   size_t left = rest->size - sizeof(size);
   if (size >= left || data[size])
      return false;

   *field = (struct frontend_field){data, size};
   *rest = (struct frontend_field){data + size + 1, left - size - 1};
   return true;
}

enum direction {
   SEND,
   RECEIVE,
};

static bool
transfer(int socket, enum direction direction, void *bytes, size_t size)
{
   for (size_t done = 0; done < size;) {
      char *next = (char *)bytes + done;
      ssize_t count = direction == SEND ? send(socket, next, size - done, MSG_NOSIGNAL)
                                        : recv(socket, next, size - done, 0);
      if (count > 0)
         done += (size_t)count;
      else if (count == 0 || errno != EINTR)
         return false;
   }
   return true;
}

bool
frontend_message_send(int socket, const struct text *message)
{
   size_t size = message->length;
   return transfer(socket, SEND, &size, sizeof(size)) && transfer(socket, SEND, message->data, size);
}

bool
frontend_message_receive(int socket, struct text *message)
{
   size_t left;
   if (!transfer(socket, RECEIVE, &left, sizeof(left)))
      return false;

   while (left) {
      char buffer[16384];
      size_t size = MIN(left, sizeof(buffer));
      if (!transfer(socket, RECEIVE, buffer, size))
         return false;
      text_append(message, buffer, size);
      left -= size;
   }
   return true;
}
