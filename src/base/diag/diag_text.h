/*
 * Diagnostics as people read them:
 *
 *     base/kustomization.yaml:3:1: error: unknown field `namesapce`
 *         3 | namesapce: web
 *           | ^
 *       hint: did you mean `namespace`?
 *       from overlay/kustomization.yaml:2:3
 *
 * The lines of a concealed source are left out. Nothing else here knows of secrets, so a command
 * prints through kube/secret/messages.h.
 */
#ifndef KUSTC_BASE_DIAG_DIAG_TEXT_H
#define KUSTC_BASE_DIAG_DIAG_TEXT_H

#include "base/core/buf.h"
#include "base/diag/diag.h"
#include "base/diag/line_index.h"

/* The most bytes of a long line that are quoted. */
enum { DIAG_SHOWN_OF_LINE = 140 };

struct diag_options {
	bool colour;
	bool quiet; /* errors only */
	bool show_lint; /* for `check`: also lints, findings and notes */
	bool hide_source; /* quote no line of any file */
};

bool diag_is_shown(enum severity severity, struct diag_options options);

/* Appends the diagnostics that the options let through. Equal ones are shown once. */
void diag_render(struct buf *out, const struct diag *diag, struct diag_options options);

/* The same, for a caller that renders many lists, and has each file scanned only once. */
void diag_render_with(struct buf *out, const struct diag *diag, struct diag_options options,
		      struct line_index *line_index);

#endif
