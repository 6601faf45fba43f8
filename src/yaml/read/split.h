/* Cuts a resource file at its `---` lines as kustomize does, without parsing it. */
#ifndef KUSTC_YAML_READ_SPLIT_H
#define KUSTC_YAML_READ_SPLIT_H

#include "base/diag/diag.h"

/* The text between two separators, as bytes [start, end) of the source. */
struct piece {
	size_t start, end;
};

struct piece_list {
	ARRAY_MEMBERS(struct piece);
};

/* Appends at least one piece to `pieces`. The source must hold no CRLF. */
bool yaml_split(struct arena *arena, struct diag *diag, const struct source *source,
		struct piece_list *pieces);

/* Returns the piece in which `pos` lies. yaml_split must have accepted its source. */
struct piece yaml_piece_around(struct pos pos);

#endif
