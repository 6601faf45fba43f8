/* The variables of a container: their order, and names that are given twice. */
#include "tools/mistakes/rules.h"

static const struct node *name_node(const struct node *variable)
{
	return node_get(variable, STR("name"));
}

/* Takes the next $(NAME) from `*text`, as the kubelet reads it: `$$` is a plain `$`. */
static bool next_use(struct str *text, struct str *name)
{
	struct str before;

	while (str_cut(*text, '$', &before, text))
		if (!str_strip_prefix(text, STR("$")) && str_strip_prefix(text, STR("(")))
			return str_cut(*text, ')', name, text);
	return false;
}

/* A second definition is meant if the first was used before it, as in `PATH=$(PATH):/opt/bin`. */
static void report_duplicates_in(struct inspection *inspection, const struct env_list *list)
{
	struct map unused = {0}; /* by name, the definitions that nothing has used so far */

	ITEM_EACH(variable, list->env) {
		const struct node *name = name_node(*variable);
		struct str text = node_value(node_get(*variable, STR("value"))), used;

		while (next_use(&text, &used))
			map_put(inspection->arena, &unused, used, NULL);
		if (!node_value(name).len)
			continue;

		void **slot = map_slot(inspection->arena, &unused, node_value(name));
		const struct node *earlier = *slot;

		*slot = (void *)name;
		if (!earlier)
			continue;

		bool blames_earlier = is_from_elsewhere(list->resource, earlier) &&
				      !is_from_elsewhere(list->resource, name);

		finding_at(inspection->diag, "duplicate-env",
			   node_pos(blames_earlier ? earlier : name),
			   "the variable `%.*s` is defined twice",
			   STR_ARG(quotable(name, node_value(name))));
		diag_hint(inspection->diag, "remove one; the container gets the later value");
		diag_related(inspection->diag, node_pos(blames_earlier ? name : earlier),
			     "the %s definition, in %.*s", blames_earlier ? "later" : "earlier",
			     STR_ARG(describe(inspection, list->resource)));
	}
}

void report_duplicate_env(struct inspection *inspection, const struct scan *scan)
{
	ARRAY_EACH(list, &scan->env_lists) {
		turn_to(inspection, list->resource);
		if (list->env->len > 1)
			report_duplicates_in(inspection, list);
	}
}

static enum key_state state_in_source(struct inspection *inspection, const struct env_list *list,
				      const struct node *source, struct str variable)
{
	const struct node *secret = node_get(source, STR("secretRef"));
	struct object_name name = {
		secret ? STR("Secret") : STR("ConfigMap"), home_namespace(list->resource),
		node_value(name_node(secret ? secret : node_get(source, STR("configMapRef"))))};

	if (!str_strip_prefix(&variable, node_value(node_get(source, STR("prefix")))))
		return KEY_ABSENT;

	const struct object *object = cluster_find(inspection->cluster, name);

	return object ? object_key_state(object, variable) : KEY_UNKNOWN;
}

/* Whether the variable has a value before `env` is read: from `envFrom`, or for a Service. */
static enum key_state state_before_env(struct inspection *inspection, const struct env_list *list,
				       struct str variable)
{
	const struct node *sources = node_get(list->container, STR("envFrom"));
	enum key_state state = KEY_ABSENT;

	if (str_ends_with(variable, STR("_SERVICE_HOST")) ||
	    str_contains(variable, STR("_SERVICE_PORT")) ||
	    (node_is_list(sources) && sources->len > CHOICE_LIMIT))
		state = KEY_UNKNOWN;
	for (size_t i = 0; node_is_list(sources) && i < sources->len && i < CHOICE_LIMIT; i++) {
		enum key_state found =
			state_in_source(inspection, list, sources->items[i], variable);

		if (found == KEY_PRESENT)
			return found;
		if (found == KEY_UNKNOWN)
			state = found;
	}
	return state;
}

/* A merge puts the variables that the patch names first, so a patch is often the cause. */
static void report_early_use(struct inspection *inspection, const struct env_list *list,
			     const struct node *user, const struct node *definition,
			     bool is_certain)
{
	const struct node *value = node_get(user, STR("value")), *name = name_node(definition);
	const struct node *use = value;
	struct str shown = quotable(value, node_value(name));

	if (!is_from_elsewhere(list->resource, value) &&
	    is_from_elsewhere(list->resource, name_node(user)))
		use = name_node(user);

	bool is_moved = is_from_elsewhere(list->resource, use) && use->source != name->source;
	bool blames_definition =
		!is_from_elsewhere(list->resource, use) && is_from_elsewhere(list->resource, name);

	diag_add(inspection->diag, is_certain ? SEVERITY_FINDING : SEVERITY_NOTE, "env-order",
		 node_pos(blames_definition ? name : use),
		 "`$(%.*s)` is used before `%.*s` is defined, so it is not expanded",
		 STR_ARG(shown), STR_ARG(shown));
	if (user == definition)
		diag_hint(inspection->diag, "the variables of the image cannot be used here; write "
					    "the whole value");
	else if (is_moved)
		diag_hint(
			inspection->diag,
			"a merge puts the variables of the patch first; list `- name: %.*s` in the "
			"patch, above this one",
			STR_ARG(shown));
	else
		diag_hint(inspection->diag, "move `%.*s` above the variable that uses it",
			  STR_ARG(shown));
	diag_related(inspection->diag, node_pos(blames_definition ? use : name),
		     "it is %s here, in %.*s", blames_definition ? "used" : "defined",
		     STR_ARG(describe(inspection, list->resource)));
}

static void report_order_in(struct inspection *inspection, const struct env_list *list)
{
	struct map defined = {0};

	ITEM_EACH(variable, list->env) {
		struct str value = node_value(node_get(*variable, STR("value"))), rest = value,
			   used;

		while (next_use(&rest, &used)) {
			const struct node *definition =
				map_get(&defined, used) || !used.len
					? NULL
					: find_item(inspection, list->env, STR("name"), used);
			bool is_own = definition == *variable;

			/* `A=$(A)` is a placeholder for some other tool to fill in. */
			if (!definition || (is_own && value.len == used.len + STR("$()").len))
				continue;

			enum key_state before = state_before_env(inspection, list, used);

			if (before == KEY_ABSENT || (before == KEY_UNKNOWN && !is_own))
				report_early_use(inspection, list, *variable, definition,
						 before == KEY_ABSENT);
		}
		map_put(inspection->arena, &defined, node_value(name_node(*variable)), *variable);
	}
}

void report_env_order(struct inspection *inspection, const struct scan *scan)
{
	ARRAY_EACH(list, &scan->env_lists) {
		turn_to(inspection, list->resource);
		report_order_in(inspection, list);
	}
}
