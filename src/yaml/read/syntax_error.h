/* Errors in YAML and JSON text, worded by their likely cause. A bool result is false. */
#ifndef KUSTC_YAML_READ_SYNTAX_ERROR_H
#define KUSTC_YAML_READ_SYNTAX_ERROR_H

#include "base/diag/diag.h"

/* What a parser said. */
struct syntax_problem {
	const char *problem;
	const char *context; /* libyaml's "while parsing ...", or NULL */
	struct pos pos, context_pos;
	size_t document_start;
	bool in_flow; /* inside brackets or JSON, where indentation means nothing */
};

bool syntax_error(struct diag *diag, const struct syntax_problem *problem);

/* For the first character from `start` on that YAML does not allow. */
bool character_error(struct diag *diag, const struct source *source, size_t start);

void report_unknown_alias(struct diag *diag, struct pos pos, const char *name);

/* For a collection at `pos` that would pass LIMIT_NESTING. */
bool nesting_error(struct diag *diag, struct pos pos);

#endif
