#include "tools/check/findings.h"

#include "base/diag/line_index.h"

struct sieve {
	struct line_index line_index;
	struct map matched, seen;
};

/* Goes by path and not by source, since a file that is used twice may be read twice. */
static struct str key_of(struct sieve *sieve, const struct diagnostic *diagnostic,
			 struct str detail)
{
	struct location place = line_index_find(&sieve->line_index, diagnostic->pos);
	struct str path = place.file ? place.file->path : STR("");
	struct str head = str_format(&sieve->line_index.arena, "%s:%u:%zu:%.*s",
				     diagnostic->rule ? diagnostic->rule : "", place.offset,
				     path.len, STR_ARG(path));

	return str_concat(&sieve->line_index.arena, head, detail);
}

static bool stays(struct sieve *sieve, const struct diagnostic *diagnostic,
		  const struct str_list *ignored)
{
	enum severity severity = diagnostic->severity;

	if (severity == SEVERITY_DEPRECATION || severity == SEVERITY_MATCH)
		return false;
	if (severity != SEVERITY_ERROR && str_list_has(ignored, str_from(diagnostic->rule)))
		return false;
	if (severity == SEVERITY_LINT &&
	    map_get(&sieve->matched, key_of(sieve, diagnostic, STR(""))))
		return false;
	return map_add_key(&sieve->line_index.arena, &sieve->seen,
			   key_of(sieve, diagnostic, diagnostic->message));
}

void findings_sift(struct diag *diag, const struct str_list *ignored)
{
	struct diagnostic *rest = diag->first;
	struct sieve sieve = {0};

	for (struct diagnostic *each = rest; each; each = each->next)
		if (each->severity == SEVERITY_MATCH)
			map_put(&sieve.line_index.arena, &sieve.matched,
				key_of(&sieve, each, STR("")), each);
	diag->first = diag->last = NULL;
	while (rest) {
		struct diagnostic *each = rest;

		rest = each->next;
		each->next = NULL;
		if (stays(&sieve, each, ignored))
			diag_take(diag, &(struct diag){.first = each, .last = each});
	}
	line_index_release(&sieve.line_index);
}
