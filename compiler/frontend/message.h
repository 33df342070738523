/* What the driver and the clang helper say to each other over a socket. A message is a series of fields.
 *
 * Request: the current folder, the source's name, the source, the features, clang's arguments, then a name
 *          and a source for each embedded header.
 * Reply:   the log, the dependencies, and the module, which is empty after an error.
 */
#pragma once

#include "util/text.h"

/* A zero byte that `size` does not count follows the data. */
struct frontend_field {
   const char *data;
   size_t size;
};

void frontend_field_append(struct text *message, const void *data, size_t size);

/* Removes the first field from `rest`. Returns false if it does not start with a whole one. */
bool frontend_field_take(struct frontend_field *rest, struct frontend_field *field);

/* Both return false once the other side has gone. Neither raises SIGPIPE. */
bool frontend_message_send(int socket, const struct text *message);
bool frontend_message_receive(int socket, struct text *message);
