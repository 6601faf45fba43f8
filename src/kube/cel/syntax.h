/* A parsed CEL program. Only this folder includes this header. */
#ifndef KUSTC_KUBE_CEL_SYNTAX_H
#define KUSTC_KUBE_CEL_SYNTAX_H

#include "kube/cel/functions.h"

enum cel_expr_kind {
	EXPR_LITERAL,
	EXPR_VARIABLE, /* `name` */
	EXPR_SELECT, /* operand.name */
	EXPR_HAS, /* has(operand.name) */
	EXPR_INDEX, /* operand[key] */
	EXPR_LIST,
	EXPR_MAP, /* each key and then its value */
	EXPR_AND,
	EXPR_OR,
	EXPR_CONDITION,
	EXPR_CALL, /* of a function or an operator; a method's receiver comes first */
	EXPR_MACRO, /* the receiver, the variables, and then the expressions that use them */
};

/* The methods that do not just evaluate all their arguments. */
enum cel_macro {
	MACRO_ALL,
	MACRO_EXISTS,
	MACRO_EXISTS_ONE,
	MACRO_FILTER,
	MACRO_MAP, /* also transformList */
	MACRO_TRANSFORM_MAP,
	MACRO_TRANSFORM_MAP_ENTRY,
	MACRO_SORT_BY,
	MACRO_OPTIONAL_MAP,
	MACRO_OPTIONAL_FLAT_MAP,
	MACRO_OR,
	MACRO_OR_VALUE,
	MACRO_FIRST_OF_OPTIONALS = MACRO_OPTIONAL_MAP,
};

struct cel_expr {
	enum cel_expr_kind kind;
	unsigned height; /* at most LIMIT_CEL_DEPTH, which bounds the stack of a run */
	bool is_optional; /* `.?name` or `[?key]` */
	bool is_optional_entry; /* a `?` stands before it, or before its key, in a list or a map */
	struct str name;
	ARRAY_OF(struct cel_expr *) operands;
	union {
		struct cel_value value;
		struct {
			struct cel_overloads overloads; /* none for a function that kustc lacks */
			const struct regexp *literal_pattern;
		} call;
		struct {
			enum cel_macro kind;
			size_t variable_count;
		} macro;
	};
};

struct cel_program {
	const struct cel_expr *root;
	bool uses_old_self;
};

/* The variables in scope, innermost first. */
struct cel_scope {
	const struct cel_scope *outer;
	struct str name;
	struct cel_value value;
};

struct cel_value cel_evaluate(struct cel_run *run, const struct cel_expr *expr,
			      const struct cel_scope *scope);
struct cel_value cel_evaluate_macro(struct cel_run *run, const struct cel_expr *macro,
				    const struct cel_scope *scope);

/* Makes a call into a macro if it has the name and the arguments of one, and says whether. */
bool cel_recognize_macro(struct cel_expr *call);

#endif
