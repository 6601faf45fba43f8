/* Flux's variables. The input is a value for the variable A, then `|`, then a text that uses it. */
#include "base/core/utf8.h"
#include "fuzz.h"
#include "tools/flux/substitute.h"

static bool points_into_reread_text(const struct node *node)
{
	return node->source && str_is(node->source->path, "postBuild");
}

static void expand_alone(struct arena *arena, const struct variable_scope *scope, struct str text)
{
	struct expansion expansion = {arena, scope};
	struct buf out = {0};
	bool ok = envsubst(&expansion, text, &out);

	FUZZ_REQUIRE(ok ? !expansion.problem.len : expansion.problem_offset < text.len);
	FUZZ_REQUIRE(str_has_char(text, '$') || str_eq(buf_str(&out), text));
	ARRAY_EACH(use, &expansion.uses)
		FUZZ_REQUIRE(!ok || (use->start < use->end && text.ptr[use->end - 1] == '}'));
	buf_release(&out);
}

/* The text is a key, a value and an item, so that quotes in A can run from one into the next. */
static void expand_in_resource(struct arena *arena, const struct variable_scope *scope,
			       struct str text)
{
	struct diag diag = {arena};
	struct pos pos = {source_new(arena, STR("input"), text)};
	struct resource resource = {node_new(arena, NODE_MAP, pos)};
	struct node *list = node_new(arena, NODE_LIST, pos);

	node_add_item(arena, list, node_new_quoted(arena, text, pos));
	node_add_item(arena, list, node_new_quoted(arena, text, pos));
	node_add_field(arena, resource.root, node_new_quoted(arena, text, pos), list);
	node_add_field(arena, resource.root, node_new_quoted(arena, STR("last"), pos),
		       node_new_quoted(arena, text, pos));

	bool ok = substitute_in_resource(&(struct step){arena, &diag}, scope, &resource);

	FUZZ_REQUIRE(ok == !diag_first_error(&diag));
	FUZZ_REQUIRE(!node_any(resource.root, points_into_reread_text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct flux_variable set = {{STR("A")}, .is_secret = true},
			     unknown = {{STR("U")}, .is_unknown = true};
	struct variable_scope scope = {0};
	struct str text;

	str_cut((struct str){(const char *)data, size}, '|', &set.value.text, &text);
	map_put(&arena, &scope.by_name, set.name.text, &set);
	map_put(&arena, &scope.by_name, unknown.name.text, &unknown);
	expand_alone(&arena, &scope, text);
	if (utf8_is_valid(text))
		expand_in_resource(&arena, &scope, text);
	arena_release(&arena);
	return 0;
}
