/* The values of a running CEL program. Only this folder includes this header. */
#ifndef KUSTC_KUBE_CEL_VALUE_H
#define KUSTC_KUBE_CEL_VALUE_H

#include "base/text/ip.h"
#include "base/text/quantity.h"
#include "base/text/regexp.h"
#include "kube/cel/cel.h"

/* Each kind is the letter that stands for it in a signature; see functions.h. */
enum cel_kind {
	CEL_NULL = 'n',
	CEL_BOOL = 'b',
	CEL_INT = 'i',
	CEL_UINT = 'u',
	CEL_DOUBLE = 'd',
	CEL_STRING = 's',
	CEL_BYTES = 'y',
	CEL_LIST = 'l',
	CEL_MAP = 'm',
	CEL_OPTIONAL = 'o',
	CEL_TYPE = 't',
	CEL_DURATION = 'D',
	CEL_TIMESTAMP = 'T',
	CEL_URL = 'U',
	CEL_IP = 'I',
	CEL_CIDR = 'C',
	CEL_QUANTITY = 'Q',
	CEL_SEMVER = 'V',
	CEL_FORMAT = 'F',
	/* The two faults pass through every operation but `&&`, `||`, `all` and `exists`. */
	CEL_ERROR = '!', /* a server would stop here too */
	CEL_UNKNOWN = '?', /* kustc cannot tell what a server would get */
};

/* A list or a map: either a node of the input, whose members are typed on use, or one made here. */
struct cel_collection {
	const struct node *node;
	const struct schema *schema; /* of `node`; may be NULL */
	const struct cel_value *items; /* without a node; a map has each key and then its value */
	uint32_t count; /* of items or of entries */
	enum { LIST_ORDERED, LIST_SET, LIST_KEYED } list_type;
};

struct cel_timestamp {
	int64_t seconds; /* since 1970 */
	int32_t nanos; /* never negative */
	int32_t zone_minutes; /* as it was written; only printing looks at this */
};

struct cel_value {
	enum cel_kind kind;
	union {
		bool truth;
		int64_t integer; /* also a duration, in nanoseconds */
		uint64_t natural;
		double real;
		struct str
			text; /* a string, bytes, a URL, a version, a format's name or an error */
		struct cel_collection collection;
		const struct cel_value *present; /* an optional; NULL if it is empty */
		enum cel_kind type;
		struct cel_timestamp timestamp;
		struct cidr cidr; /* an IP address is its `ip` */
		struct {
			struct quantity quantity;
			bool is_spelled_whole; /* see quantities.c */
		};
	};
};

struct cel_values {
	ARRAY_MEMBERS(struct cel_value);
};

/* The last nodes that a program read, of those that bear on its result. */
struct cel_reads {
	const struct node *last;
	const struct node *last_patched; /* from another file than `self` */
};

struct cel_run {
	struct arena *arena;
	const struct cel_input *input;
	size_t budget;
	struct cel_reads reads;
	const struct regexp *literal_pattern; /* of the call at hand, if it was compiled ahead */
};

enum { CEL_BYTES_PER_COST = 16 };

/* Returns false once the budget is used up. The result of the run is then ignored. */
static inline bool cel_spend(struct cel_run *run, size_t cost)
{
	run->budget -= cost < run->budget ? cost : run->budget;
	return run->budget > 0;
}

static inline bool cel_is_fault(struct cel_value value)
{
	return value.kind == CEL_ERROR || value.kind == CEL_UNKNOWN;
}

static inline bool cel_is(struct cel_value value, bool truth)
{
	return value.kind == CEL_BOOL && value.truth == truth;
}

static inline struct cel_value cel_unknown(void)
{
	return (struct cel_value){CEL_UNKNOWN};
}

/* `problem` completes "the rule fails because". */
static inline struct cel_value cel_error(const char *problem)
{
	return (struct cel_value){CEL_ERROR, .text = str_from(problem)};
}

static inline struct cel_value cel_bool(bool truth)
{
	return (struct cel_value){CEL_BOOL, .truth = truth};
}

static inline struct cel_value cel_int(int64_t integer)
{
	return (struct cel_value){CEL_INT, .integer = integer};
}

static inline struct cel_value cel_uint(uint64_t natural)
{
	return (struct cel_value){CEL_UINT, .natural = natural};
}

static inline struct cel_value cel_double(double real)
{
	return (struct cel_value){CEL_DOUBLE, .real = real};
}

static inline struct cel_value cel_string(struct str text)
{
	return (struct cel_value){CEL_STRING, .text = text};
}

static inline struct cel_value cel_none(void)
{
	return (struct cel_value){CEL_OPTIONAL, .present = NULL};
}

static inline struct cel_value cel_list(const struct cel_values *items)
{
	return (struct cel_value){
		CEL_LIST, .collection = {.items = items->items, .count = (uint32_t)items->count}};
}

/* `pairs` has each key and then its value. */
static inline struct cel_value cel_map(const struct cel_values *pairs)
{
	return (struct cel_value){CEL_MAP, .collection = {.items = pairs->items,
							  .count = (uint32_t)pairs->count / 2}};
}

/* An optional that holds `value`. A fault stays as it is. */
struct cel_value cel_some(struct cel_run *run, struct cel_value value);

/* One step of `||`, for which `decisive` is true, or of `&&`. An unknown outranks an error. */
struct cel_value cel_either(struct cel_value a, struct cel_value b, bool decisive);

/* Each gives a bool or a fault. */
struct cel_value cel_equal(struct cel_run *run, struct cel_value a, struct cel_value b);
struct cel_value cel_list_has(struct cel_run *run, struct cel_value list, struct cel_value wanted);

/* Gives the int -1, 0 or 1, or a fault if the two have no order. */
struct cel_value cel_compare(struct cel_value a, struct cel_value b);

/* The rest is in collection.c. */

/* Types a node of the input as a server does. `schema` may be NULL. */
struct cel_value cel_from_node(struct cel_run *run, const struct node *node,
			       const struct schema *schema);

/* These take an index below the collection's count. cel_item is for a list or a map's values. */
struct cel_value cel_item(struct cel_run *run, struct cel_value collection, size_t index);
struct cel_value cel_key(struct cel_run *run, struct cel_value map, size_t index);

/* Appends every item of `list` and returns `list`, or returns the first fault. */
struct cel_value cel_append_items(struct cel_run *run, struct cel_values *items,
				  struct cel_value list);

/* Gives an optional, or a fault if it cannot be told whether the key is there. */
struct cel_value cel_lookup(struct cel_run *run, struct cel_value map, struct cel_value key);

#endif
