/* Errors in YAML and JSON text, worded by their likely cause. Each function returns false. */
#ifndef KUSTC_YAML_READ_SYNTAX_ERROR_H
#define KUSTC_YAML_READ_SYNTAX_ERROR_H

#include "base/diag/diag.h"

/* An error in the parser's own words. */
struct syntax_problem {
	const char *problem;
	const char *context; /* libyaml's "while parsing ...", or NULL */
	struct pos pos, context_pos;
	size_t document_start;
	bool in_flow; /* inside brackets or JSON, where indentation means nothing */
};

bool syntax_error(struct diag *diag, const struct syntax_problem *problem);

/* Reports the first character from `start` on that YAML does not allow. */
bool character_error(struct diag *diag, const struct source *source, size_t start);

bool unknown_alias_error(struct diag *diag, struct pos pos, const char *name);

/* Reports a collection at `pos` that would pass LIMIT_NESTING. */
bool nesting_error(struct diag *diag, struct pos pos);

#endif
