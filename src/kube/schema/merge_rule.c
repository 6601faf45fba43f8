/* Whether a patch merges a list or replaces it, and why. */
#include "kube/schema/resolved_schema.h"

static bool has_strategy(struct str strategies, const char *wanted)
{
	while (strategies.len) {
		struct str strategy;

		str_cut(strategies, ',', &strategy, &strategies);
		if (str_is(strategy, wanted))
			return true;
	}
	return false;
}

/* Upstream: PatchStrategyAndKeyList in kyaml/openapi/openapi.go. */
struct merge_rule merge_rule_of(const struct list_traits *list)
{
	if (!list || !has_strategy(list->strategy, "merge"))
		return (struct merge_rule){0};
	if (list->has_map_keys)
		return (struct merge_rule){true, list->map_keys.items, list->map_keys.count};
	return (struct merge_rule){true, &list->merge_key, list->merge_key.len ? 1 : 0};
}

struct merge_rule schema_merge_rule(const struct schema *list)
{
	return list ? list->rule : (struct merge_rule){0};
}

static bool is_replaced_on_request(const struct schema *list)
{
	const struct list_traits *top = list->part_count ? list->parts[0].declared->list : NULL;

	for (size_t i = 1; i < list->part_count; i++)
		if (merge_rule_of(list->parts[i].declared->list).merges)
			return true;
	return top && top->strategy.len;
}

enum replace_reason schema_replace_reason(const struct schema *list)
{
	if (!list)
		return REPLACED_UNSPECIFIED;
	if (is_replaced_on_request(list))
		return REPLACED_ON_REQUEST;

	struct schema_facts facts = schema_describe(list);

	if (str_is(facts.list_type, "map") && facts.list_keys->count)
		return REPLACED_DESPITE_KEYS;
	if (facts.built_in || (list->fallback && schema_describe(list->fallback).built_in))
		return REPLACED_BUILT_IN;
	return str_is(facts.list_type, "atomic") ? REPLACED_ATOMIC : REPLACED_UNSPECIFIED;
}
