/* The record of what a compile saw of the world outside its input. The helper writes it; the driver checks
 * it.
 *
 * A path stays as clang asked for it, so a relative one is checked against the current folder of the day.
 */
#pragma once

#include "util/text.h"

enum frontend_path_kind {
   FRONTEND_PATH_MISSING,
   FRONTEND_PATH_FOLDER,
   FRONTEND_PATH_FILE,
};

/* Devices, pipes and sockets count as missing, since their contents cannot be checked. */
enum frontend_path_kind frontend_path_kind(const char *path);

void frontend_depend_on_kind(struct text *record, const char *path, enum frontend_path_kind kind);
void frontend_depend_on_contents(struct text *record, const char *path, const void *contents, size_t size);

/* Such a record never holds. */
void frontend_depend_on_clock(struct text *record);
