/* The outcome of `check` for people and for programs. docs/check.md specifies each format. */
#ifndef KUSTC_TOOLS_CHECK_REPORT_H
#define KUSTC_TOOLS_CHECK_REPORT_H

#include "base/core/buf.h"
#include "base/diag/line_index.h"
#include "tools/check/check.h"
#include "tools/gitops/gaps.h"
#include "yaml/write/json_tree.h"

struct report {
	const struct diag *findings; /* after findings_filter; its arena is used for scratch */
	size_t notes, silenced;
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

/* The parts of those two that say what could not be validated. `arena` is scratch space. */
void coverage_summarize(struct buf *out, struct arena *arena, const struct coverage *coverage);
void coverage_add_json(struct json summary, const struct coverage *coverage);

/* Adds one item to a list of findings, as report_json has them, and returns it. */
struct json finding_add_json(struct json list, struct line_index *line_index,
			     const struct diagnostic *finding);

/*
 * Workflow commands, which GitHub Actions turns into annotations, and a SARIF 2.1.0 log. The
 * findings have been through secret_redact, and are about the files on the disk; see anchors.h.
 */
void findings_github(struct buf *out, const struct diag *findings);
void findings_sarif(struct buf *out, const struct diag *findings, struct str tool_version);

/* For all else that is printed beside workflow commands: leaves no command in `text`. */
void github_escape_commands(struct buf *text);

#endif
