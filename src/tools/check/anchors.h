/*
 * Where a finding is shown on GitHub, which knows only the files of the repository. A finding in a
 * remote, or in the output of helm or a plugin, is shown at the entry that brings that text in.
 */
#ifndef KUSTC_TOOLS_CHECK_ANCHORS_H
#define KUSTC_TOOLS_CHECK_ANCHORS_H

#include "base/core/buf.h"
#include "base/diag/diag.h"
#include "base/diag/line_index.h"
#include "io/fs/fs.h"

struct anchor {
	/* From the top of the repository, with links resolved; outside one, as messages show it. */
	struct str path;
	struct location location; /* without a file if the finding has no place at all */
	bool is_on_disk;
	bool is_own_place; /* the finding's position, rather than something that leads to it */
};

struct anchors {
	struct arena arena; /* owns the results */
	struct fs *disk;
	struct str top; /* of the working directory's repository, or "" */
	struct map paths; /* from a path as messages show it to that of its anchors, or "" */
	struct line_index line_index;
};

void anchors_open(struct anchors *anchors);
void anchors_close(struct anchors *anchors);

struct anchor anchor_at(struct anchors *anchors, struct pos pos);

/*
 * The first of these that is in a file on the disk: the finding's position, the entries that led
 * there, its related position, and the kustomization of its root. Failing that, its position.
 */
struct anchor anchor_of(struct anchors *anchors, const struct diagnostic *finding);

/* Appends FILE:LINE:COLUMN, escaped as for a terminal. The anchor must have a file. */
void anchor_describe(struct buf *out, struct anchor anchor);

#endif
