#include "kube/cel/functions.h"

#include "base/core/memory.h"

static const struct cel_function *const libraries[] = {
	cel_operators,	      cel_conversions,	    cel_string_functions,  cel_pattern_functions,
	cel_list_functions,   cel_time_functions,   cel_network_functions, cel_quantity_functions,
	cel_semver_functions, cel_format_functions,
};

static const char *parameters_of(const struct cel_function *function)
{
	return function->signature + (function->signature[0] == '.');
}

bool cel_has_function(struct str name)
{
	for (size_t i = 0; i < COUNT_OF(libraries); i++)
		for (const struct cel_function *each = libraries[i]; each->call; each++)
			if (str_eq(each->name, name))
				return true;
	return false;
}

struct cel_overloads cel_find_overloads(struct arena *arena, struct str name, bool is_method,
					size_t argument_count)
{
	struct cel_overloads overloads = {0};

	for (size_t i = 0; i < COUNT_OF(libraries); i++)
		for (const struct cel_function *each = libraries[i]; each->call; each++)
			if (str_eq(each->name, name) && (each->signature[0] == '.') == is_method &&
			    strlen(parameters_of(each)) == argument_count)
				ARRAY_PUSH(arena, &overloads, each);
	return overloads;
}

static bool fits(const char *parameters, const struct cel_value *args)
{
	for (; *parameters; parameters++, args++)
		if (*parameters != '*' && *parameters != (char)args->kind)
			return false;
	return true;
}

/* Each function may read its texts once without charging for that itself. */
static size_t cost_of_texts(const struct cel_call *call)
{
	size_t bytes = 0;

	for (size_t i = 0; i < call->count; i++) {
		enum cel_kind kind = call->args[i].kind;

		if (kind == CEL_STRING || kind == CEL_BYTES || kind == CEL_URL ||
		    kind == CEL_SEMVER)
			bytes += call->args[i].text.len;
	}
	return bytes / CEL_BYTES_PER_COST;
}

struct cel_value cel_call(struct cel_run *run, const struct cel_overloads *overloads,
			  const struct cel_value *args)
{
	ARRAY_EACH(each, overloads) {
		const char *parameters = parameters_of(*each);

		if (!fits(parameters, args))
			continue;

		struct cel_call call = {run, args, strlen(parameters), (*each)->name,
					(*each)->variant};

		return cel_spend(run, cost_of_texts(&call)) ? (*each)->call(&call) : cel_unknown();
	}
	return cel_unknown();
}
