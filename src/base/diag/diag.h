/* Errors and warnings, collected in order and printed later by `cli`. */
#ifndef KUSTC_BASE_DIAG_DIAG_H
#define KUSTC_BASE_DIAG_DIAG_H

#include "base/diag/source.h"

enum severity {
	SEVERITY_ERROR,
	SEVERITY_WARNING, /* input is lost, or kustomize would refuse the tree */
	SEVERITY_DEPRECATION, /* shown like a warning, but `check` does not count it */
	SEVERITY_LINT, /* probably a mistake; only `check` and `build --strict` report it */
	SEVERITY_MATCH, /* never shown: this entry matched, so lints from its other uses are void */

	/* `build --strict` fails on none of these, so that a new rule breaks no pipeline. */
	SEVERITY_FINDING, /* certainly a mistake; only `check` reports it */
	SEVERITY_NOTICE, /* a finding that every build shows too */
	SEVERITY_NOTE, /* often a mistake, sometimes meant; only `check --strict` shows it */
};

/* The entries of kustomizations that led to the file at hand, innermost first. */
struct entry_chain {
	struct pos entry;
	const struct entry_chain *outer;
};

/* What tells a finding from others wherever its line moves. It may hold secrets; never print it. */
struct diag_subject {
	struct str root;
	struct str resource; /* "" if the finding is about a file, or about several resources */
	struct str origin; /* the resource's kind and name before any overlay changed them */
	struct str field;
};

struct diagnostic {
	struct diagnostic *next;
	enum severity severity;
	const char *rule; /* a stable name such as "duplicate-key"; NULL for an error */
	struct pos pos;
	struct str message;
	struct str hint; /* the fix, where one is known */
	struct pos related; /* a second place, described by `related_message` */
	struct str related_message;
	const struct entry_chain *chain;
	const void
		*about; /* the `struct resource` of a finding, for as long as that lives; or NULL */
	const struct diag_subject *subject; /* NULL unless a tool has asked; see check/subjects.h */
};

/* Set `arena`, which owns the diagnostics, and zero the rest. */
struct diag {
	struct arena *arena;
	const struct entry_chain *chain; /* given to each new diagnostic */
	struct diagnostic *first, *last;
	const void *about; /* given to each new diagnostic too */
};

/*
 * Messages start in lower case and end without a full stop. They may hold raw input, since printing
 * escapes it, but never the value of a Secret. `cold` has the compiler move the callers' error
 * paths away from their hot code.
 */
void diag_add(struct diag *diag, enum severity severity, const char *rule, struct pos pos,
	      const char *format, ...) PRINTF_LIKE(5) __attribute__((cold));

/* These two add to the latest diagnostic. */
void diag_hint(struct diag *diag, const char *format, ...) PRINTF_LIKE(2);
void diag_related(struct diag *diag, struct pos pos, const char *format, ...) PRINTF_LIKE(3);

/* Adds the hint "did you mean" to the latest diagnostic, unless `name` is "". See nearest.h. */
void diag_suggest(struct diag *diag, struct str name);

/* This is a function, not a constant, so that the macros below can stand as statements. */
static inline bool diag_failure(void)
{
	return false;
}

/* Each yields false: `return error_at(diag, pos, "...");`. */
#define error_at(diag, pos, ...) \
	(diag_add((diag), SEVERITY_ERROR, NULL, (pos), __VA_ARGS__), diag_failure())
#define error_hint(diag, ...) (diag_hint((diag), __VA_ARGS__), diag_failure())
#define error_related(diag, pos, ...) (diag_related((diag), (pos), __VA_ARGS__), diag_failure())

#define warning_at(diag, rule, pos, ...) \
	diag_add((diag), SEVERITY_WARNING, (rule), (pos), __VA_ARGS__)
#define finding_at(diag, rule, pos, ...) \
	diag_add((diag), SEVERITY_FINDING, (rule), (pos), __VA_ARGS__)
#define notice_at(diag, rule, pos, ...) \
	diag_add((diag), SEVERITY_NOTICE, (rule), (pos), __VA_ARGS__)
#define note_at(diag, rule, pos, ...) diag_add((diag), SEVERITY_NOTE, (rule), (pos), __VA_ARGS__)

/* An empty list for an attempt whose diagnostics may be dropped; see diag_take. */
static inline struct diag diag_tentative(const struct diag *diag)
{
	return (struct diag){.arena = diag->arena, .chain = diag->chain, .about = diag->about};
}

/* Moves the diagnostics of `other` to the end of `diag`. */
void diag_take(struct diag *diag, struct diag *other);

/* Appends a copy of one diagnostic, which borrows its texts. */
void diag_add_copy(struct diag *diag, const struct diagnostic *original);

/* Turns each warning and lint into an error. Returns false if there was any. */
bool diag_refuse_warnings(struct diag *diag);

/* Appends copies of the diagnostics of `kept`, with `chain` added to the outer end of theirs. */
void diag_repeat(struct diag *diag, const struct diag *kept, const struct entry_chain *chain);

/* Returns NULL if there is no error. */
const struct diagnostic *diag_first_error(const struct diag *diag);

#endif
