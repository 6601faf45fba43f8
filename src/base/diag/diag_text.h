/*
 * Diagnostics as people read them:
 *
 *     base/kustomization.yaml:3:1: error: unknown field `namesapce`
 *         3 | namesapce: web
 *           | ^
 *       hint: did you mean `namespace`?
 *       from overlay/kustomization.yaml:2:3
 *
 * A line that may hold the value of a Secret, or the password of a URL, is left out.
 */
#ifndef KUSTC_BASE_DIAG_DIAG_TEXT_H
#define KUSTC_BASE_DIAG_DIAG_TEXT_H

#include "base/core/buf.h"
#include "base/diag/diag.h"

/* The most bytes of a long line that are quoted. */
enum { DIAG_SHOWN_OF_LINE = 140 };

struct diag_options {
	bool colour;
	bool quiet; /* errors only */
	bool show_lint; /* for `check`: also lints, findings and notes */
	bool hide_source; /* quote no line of any file */
};

/* Appends the diagnostics that the options let through. Equal ones are shown once. */
void diag_render(struct buf *out, const struct diag *diag, struct diag_options options);

#endif
