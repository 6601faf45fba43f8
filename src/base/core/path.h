/*
 * Slash-separated paths as text, with the rules of Go's path/filepath. Nothing here touches the
 * disk. A result made in an arena is followed by a NUL.
 */
#ifndef KUSTC_BASE_CORE_PATH_H
#define KUSTC_BASE_CORE_PATH_H

#include "base/core/str.h"

static inline bool path_is_absolute(struct str path)
{
	return path.len && path.ptr[0] == '/';
}

/* Removes ".", doubled and final slashes, and each ".." that can be applied. "" gives ".". */
struct str path_clean(struct arena *arena, struct str path);

/* Joins and cleans, even if `second` is absolute. An empty part is ignored; two give "". */
struct str path_join(struct arena *arena, struct str first, struct str second);

/* Cleans `path`, after joining it to `folder` if it is relative. */
struct str path_from(struct arena *arena, struct str folder, struct str path);

/* All but the last component, cleaned. */
struct str path_dir(struct arena *arena, struct str path);

/* Like path_dir for a clean absolute path, but borrowed. */
struct str path_parent(struct str path);

/* `path` up to and including its last slash, borrowed and not cleaned; "" if it has none. */
struct str path_folder_prefix(struct str path);

/* The last component, borrowed. "" gives ".", and only slashes give "/". */
struct str path_base(struct str path);

/* From the last dot of the last component, borrowed; "" if there is no dot. */
struct str path_extension(struct str path);

/* Makes `target` relative to `base`. Fails if only one is absolute, or `base` has more "..". */
bool path_relative(struct arena *arena, struct str base, struct str target, struct str *relative);

/* Whether `path` is `folder` or lies below it. Both are clean and absolute. */
bool path_is_within(struct str path, struct str folder);

/* Whether a clean relative path starts with "..". */
bool path_climbs(struct str path);

/* Takes the first component off `*rest`, which keeps the slash after it. False at the end. */
bool path_next(struct str *rest, struct str *component);

/* The length of the whole components that two paths start with, without a final slash. */
size_t path_common_length(struct str a, struct str b);

#endif
