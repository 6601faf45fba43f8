/* Cuts a resource file at its `---` lines as kustomize does, without parsing it. */
#ifndef KUSTC_YAML_READ_SPLIT_H
#define KUSTC_YAML_READ_SPLIT_H

#include "base/diag/diag.h"

/* Bytes [start, end) of the source. */
struct piece {
	size_t start, end;
};

struct piece_list {
	ARRAY_MEMBERS(struct piece);
};

/* There is always at least one piece. The source holds no CRLF. */
bool yaml_split(struct arena *arena, struct diag *diag, const struct source *source,
		struct piece_list *pieces);

/* The piece of a source that yaml_split has taken, in which `pos` lies. */
struct piece yaml_piece_around(struct pos pos);

#endif
