/* Moves the contents of memory that serves several devices to where a command needs them.
 *
 * A command claims all such memory at once, when nothing else holds it back, and keeps it until it ends. Many
 * devices may read together; one that writes has the memory to itself. Claimed commands end by themselves, so
 * waiting for a claim cannot deadlock.
 *
 * All but residency_fill() need the scheduler's lock.
 */
#pragma once

#include "runtime/command.h"

bool residency_is_involved(const struct command *command);

/* Returns false, having claimed nothing, if the command must wait. */
bool residency_claim(struct command *command);
void residency_release(struct command *command);

/* After a claim. Ending takes the command's status to tell whether filling succeeded. */
bool residency_needs_filling(const struct command *command);
enum runtime_status residency_fill(struct command *command);
void residency_end_filling(struct command *command);
