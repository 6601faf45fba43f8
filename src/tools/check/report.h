/* The outcome of `check` for people and for programs. docs/check.md specifies each format. */
#ifndef KUSTC_TOOLS_CHECK_REPORT_H
#define KUSTC_TOOLS_CHECK_REPORT_H

#include "base/core/buf.h"
#include "tools/check/check.h"
#include "tools/gitops/gaps.h"

struct report {
	const struct diag *findings; /* after findings_filter; its arena is used for scratch */
	size_t notes;
	bool shows_notes; /* if so, `findings` holds the notes too */
	size_t roots, files; /* each manifest file also counts as a root */
	struct str_list failed_roots;
	struct str_list passed_over; /* the files in the folders of --schema that are no schema */
	struct coverage coverage;
	struct deployment_gaps *deployment_gaps; /* NULL unless the roots are deployments */
};

/* A few lines for people, to follow the findings in any format. They say what was not checked. */
void report_summary(struct buf *out, const struct report *report);

void report_json(struct buf *out, const struct report *report);

/* Workflow commands, which GitHub Actions turns into annotations. */
void report_github(struct buf *out, const struct report *report);

/* SARIF 2.1.0. */
void report_sarif(struct buf *out, const struct report *report, struct str tool_version);

#endif
