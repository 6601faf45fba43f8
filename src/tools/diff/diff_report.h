/* The result of `kustc diff` as text, Markdown or JSON. docs/repository.md shows each. */
#ifndef KUSTC_TOOLS_DIFF_DIFF_REPORT_H
#define KUSTC_TOOLS_DIFF_DIFF_REPORT_H

#include "base/core/buf.h"
#include "tools/diff/root_diff.h"
#include "tools/gitops/gaps.h"

struct diff_report {
	struct str revision; /* the id of the commit */
	struct root_outcomes roots; /* each result is a `struct root_diff` */
	struct deployment_gaps *gaps; /* NULL unless the roots are deployments */
};

/* The text omits the errors of broken roots, which go to stderr. The other formats have them. */
void diff_report_text(struct buf *out, const struct diff_report *report, bool colour);
void diff_report_markdown(struct buf *out, const struct diff_report *report);
void diff_report_json(struct buf *out, const struct diff_report *report);

/* Appends the lines of a `struct line_diff`, escaped as for a terminal. */
void diff_add_hunks(struct buf *out, struct str hunks, bool colour);

const char *root_change_name(enum root_change change);
const char *diff_status_name(enum diff_status status);

#endif
