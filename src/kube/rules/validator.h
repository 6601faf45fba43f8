/* Selecting the fields of the resource at hand, and refusing them. */
#ifndef KUSTC_KUBE_RULES_VALIDATOR_H
#define KUSTC_KUBE_RULES_VALIDATOR_H

#include "base/core/map.h"
#include "kube/resource/field_name.h"
#include "kube/resource/resource.h"
#include "kube/rules/violation.h"

/* Routes here start with one for the resource itself, which has no `outer`. All live in `arena`. */
struct validator {
	struct arena *arena;
	const struct resource *resource;
	struct validation_options options;
	struct violation_list violations;
	struct map refused; /* the addresses of the scalars that have a violation */
};

struct route_list {
	ARRAY_MEMBERS(struct route);
};

/* Takes the next of the words that spaces separate. Returns false if there is none left. */
bool next_word(struct str *words, struct str *word);
bool is_among_words(struct str text, const char *words);

/*
 * `paths` are separated by spaces, and each is a row of steps: `spec.ports` names fields, `[]` is
 * every item of a list, `*` is every value of a map, and `[tls.crt]` is a field with dots in its
 * name. A lone `.` is `from` itself. Nulls are not selected, and nothing is if `from` is NULL.
 * A placeholder on the way is selected in place of what it may hold.
 */
struct route_list select_all(struct validator *validator, const struct route *from,
			     const char *paths);

/* Also gives a route without a node wherever a map lacks the field that ends a path. */
struct route_list select_with_absent(struct validator *validator, const struct route *from,
				     const char *paths);

/* These look at the first value selected, and give NULL, "" or `fallback` if there is none. */
const struct route *select_one(struct validator *validator, const struct route *from,
			       const char *paths);
struct str select_text(struct validator *validator, const struct route *from, const char *paths);
int64_t select_integer(struct validator *validator, const struct route *from, const char *paths,
		       int64_t fallback);

/* The first value selected whose text is `text`, or NULL. */
const struct route *select_item(struct validator *validator, const struct route *from,
				const char *paths, const char *text);

/* The field of a map with exactly this name, or NULL. A placeholder gives itself. */
const struct route *select_field(struct validator *validator, const struct route *map,
				 struct str name);

/* These accept NULL. A value is set unless it is absent, null, "" or []. */
struct str route_text(const struct route *route);
bool route_is_set(const struct route *route);
bool route_integer(const struct route *route, int64_t *value);

/* False for a placeholder, and for a value that was refused, so that one mistake is one finding. */
bool can_judge(const struct validator *validator, const struct route *route);

/* Whether no placeholder could become a key of the map, so that an absent key stays absent. */
bool has_final_keys(const struct validator *validator, const struct route *map);

/* The texts at some paths, for looking up many references to them. */
struct name_index {
	struct route_list routes;
	struct map by_text;
	bool is_uncertain; /* one of them cannot be judged, so it may stand for any name */
};

struct name_index index_names(struct validator *validator, const struct route *from,
			      const char *paths);

static inline bool index_lacks(const struct name_index *index, struct str name)
{
	return !index->is_uncertain && !map_get(&index->by_text, name);
}

/* For messages: "`name`", "an item of `ports`" or "this Service". */
const char *name_of(struct validator *validator, const struct route *route);

/* For messages: the text in backticks, or "this value" if it may be a secret. */
const char *quote(struct validator *validator, const struct node *node);

/* For messages: "`a`, `b` or `c`". */
const char *list_words(struct validator *validator, const char *words);

const char *did_you_mean(struct validator *validator, struct str name);
const char *format_text(struct validator *validator, const char *format, ...) PRINTF_LIKE(2);

/*
 * Adds a violation whose message is the name of `at` followed by the formatted text, unless one of
 * the two values cannot be judged. `other` is the value that `at` conflicts with, or NULL. If only
 * that one comes from a patch, the violation points at it.
 */
void refuse(struct validator *validator, const struct route *at, const struct route *other,
	    const char *hint, const char *format, ...) PRINTF_LIKE(5) __attribute__((cold));

/* Like refuse, but about the key of the field `at`. */
void refuse_key(struct validator *validator, const struct route *at, const char *hint,
		const char *format, ...) PRINTF_LIKE(4) __attribute__((cold));

/* Reports that `map` lacks a field that it must always have. */
void refuse_missing(struct validator *validator, const struct route *map, struct str name,
		    const char *hint) __attribute__((cold));

#endif
