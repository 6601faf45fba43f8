/*
 * The language of the rule tables. A table describes one map, and each row is some paths from that
 * map, as select_all takes them, followed by what must hold for the values there:
 *
 *	{"name", REQUIRED, IS(dns_label)},
 *	{"ports[].port", RANGE(1, 65535)},
 *	{"externalName", WHEN("type=ExternalName"), REQUIRED},
 *
 * Rows apply in order, and a value that one has refused is not judged again. As on a server, a
 * field that holds "" counts as absent, but an item of a list does not.
 */
#ifndef KUSTC_KUBE_RULES_RULE_H
#define KUSTC_KUBE_RULES_RULE_H

#include "kube/rules/text_formats.h"
#include "kube/rules/validator.h"

struct bounds {
	bool given;
	int64_t min, max;
};

struct rule {
	const char *paths; /* a row of {0} ends the table */
	const char *when, *unless;
	int since, before;
	bool required, not_empty, forbidden, unique, zero_is_absent;
	const struct text_format *format, *key_format;
	const char *one_of;
	struct bounds range;
	unsigned max_items;
	const char *exactly_one, *at_most_one, *at_least_one;
	const char *unique_by, *among, *among_noun;
	const struct rule *rules;
	void (*check)(struct validator *validator, const struct route *route);
	const char *hint, *gate;
};

#define SELF "."

/*
 * A condition is a path from the table's map, which must be set, or `path=A B`, which must hold one
 * of those words. If the value there cannot be judged, the row applies neither way.
 */
#define WHEN(condition) .when = (condition)
#define UNLESS(condition) .unless = (condition)

/* The releases, as the x of 1.x, whose servers have the rule. */
#define SINCE(release) .since = (release)
#define BEFORE(release) .before = (release)

#define REQUIRED .required = true /* if the map that should hold it is there */
#define NOT_EMPTY .not_empty = true /* it may be absent, but not "", [] or {} */
#define FORBIDDEN .forbidden = true
#define ZERO_IS_ABSENT .zero_is_absent = true /* 0, false and {} count as absent too */

/* Each is for values of one type, and passes over the others. */
#define IS(text_format) .format = (&(text_format))
#define ONE_OF(words) .one_of = (words)
#define RANGE(min, max) .range = {true, (min), (max)}
#define AT_LEAST(min) RANGE(min, INT64_MAX)
#define KEYS(text_format) .key_format = (&(text_format))
#define MAX_ITEMS(max) .max_items = (max)

/* How many of these fields the map must have. */
#define EXACTLY_ONE(fields) .exactly_one = (fields)
#define AT_MOST_ONE(fields) .at_most_one = (fields)
#define AT_LEAST_ONE(fields) .at_least_one = (fields)

/* These are about all the values of the row together. `protocol=TCP` gives a field's default. */
#define UNIQUE .unique = true
#define UNIQUE_BY(fields) .unique_by = (fields)
#define NAMES_A(noun, paths) .among_noun = (noun), .among = (paths) /* a value at those paths */

#define RULES(table) .rules = (table)
#define CHECK(function) .check = (function) /* for what a row cannot say */
#define HINT(text) .hint = (text) /* replaces the hint that follows from the row */
#define GATE(name) .gate = (name) /* the feature gate, off by default, that lifts the rule */

/* `map` may be NULL. */
void apply_rules(struct validator *validator, const struct route *map, const struct rule *table);

#endif
