/* CEL's functions and operators: a table for each library. Only this folder includes this header.
 */
#ifndef KUSTC_KUBE_CEL_FUNCTIONS_H
#define KUSTC_KUBE_CEL_FUNCTIONS_H

#include "kube/cel/value.h"

enum { CEL_MOST_ARGUMENTS = 4 };

struct cel_call {
	struct cel_run *run;
	const struct cel_value *args; /* they fit the signature, and none is a fault */
	size_t count;
	struct str name;
	int variant;
};

struct cel_function {
	struct str name;
	/*
	 * An enum cel_kind for each argument, or `*` for any. A `.` at the start makes the first
	 * one the receiver: ".ss" is `string.name(string)`.
	 */
	const char *signature;
	struct cel_value (*call)(const struct cel_call *call);
	int variant; /* tells apart the rows that share their code */
};

struct cel_overloads {
	ARRAY_MEMBERS(const struct cel_function *);
};

/* Each ends with a zeroed row. */
extern const struct cel_function cel_operators[], cel_conversions[], cel_string_functions[],
	cel_pattern_functions[], cel_list_functions[], cel_time_functions[],
	cel_network_functions[], cel_quantity_functions[], cel_semver_functions[],
	cel_format_functions[];

bool cel_has_function(struct str name);
struct cel_overloads cel_find_overloads(struct arena *arena, struct str name, bool is_method,
					size_t argument_count);

/* Calls the first overload that fits. The result is unknown if none does. */
struct cel_value cel_call(struct cel_run *run, const struct cel_overloads *overloads,
			  const struct cel_value *args);

/* What the libraries offer to the rest of this folder. */

/* Returns NULL unless `function` takes a pattern and `pattern` is a valid one. */
const struct regexp *cel_compile_pattern(struct arena *arena, struct str function,
					 struct cel_value pattern);

/* `string(value)`, which is unknown for a kind that has no such conversion. */
struct cel_value cel_to_string(struct cel_run *run, struct cel_value value);

/* `pairs` has each item and then its key. Gives the list of the items. */
struct cel_value cel_sort_by_keys(struct cel_run *run, struct cel_values *pairs);

/* `a + b`, which is unknown for kinds that have no sum. */
struct cel_value cel_add(struct cel_value a, struct cel_value b);

/* Reads a date, with or without a time. */
bool cel_parse_timestamp(struct str text, struct cel_value *timestamp);
struct str cel_format_timestamp(struct arena *arena, struct cel_timestamp timestamp);

/* Takes two valid semantic versions, and returns -1, 0 or 1. */
int cel_compare_versions(struct str a, struct str b);

/* The code of `<`, `isLessThan` and the like. The variant has a bit for each order that is true. */
enum { WHEN_LESS = 1, WHEN_EQUAL = 2, WHEN_GREATER = 4 };
struct cel_value cel_is_in_order(const struct cel_call *call);
struct cel_value cel_compare_to(const struct cel_call *call);

#endif
