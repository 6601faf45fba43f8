/* Changes to RBAC that let someone do more than before. */
#include "kube/resource/metadata.h"
#include "kube/schema/constraints.h"
#include "tools/risks/parts.h"
#include "tools/risks/permissions.h"

#define RBAC "rbac.authorization.k8s.io"

static const struct node *earlier_at(const struct resource_change *change, const char *path)
{
	return change->before ? node_at(change->before->root, path) : NULL;
}

static void assess_rules(struct assessment *assessment, const struct resource_change *change)
{
	struct arena scratch = {0};
	struct str_list added = new_permissions(&scratch, earlier_at(change, "rules"),
						node_at(change->after->root, "rules"));

	if (added.count)
		add_risk(assessment, RISK_ACCESS, change->after, "%s allows %.*s",
			 change->before ? "now also" : "is new, and",
			 STR_ARG(first_few(&scratch, &added)));
	arena_release(&scratch);
}

/* A ServiceAccount with no namespace is in that of the binding. Users and groups have none. */
static struct str subject_text(struct arena *arena, const struct resource *binding,
			       const struct node *subject)
{
	struct str kind = shown(node_get(subject, STR("kind")));
	struct str namespace = str_is(kind, "ServiceAccount")
				       ? str_or(shown(node_get(subject, STR("namespace"))),
						shown(node_at(binding->root, "metadata.namespace")))
				       : STR("");

	return str_format(arena, "%.*s `%.*s%s%.*s`", STR_ARG(kind), STR_ARG(namespace),
			  namespace.len ? "/" : "", STR_ARG(shown(node_get(subject, STR("name")))));
}

static struct str role_text(struct arena *arena, const struct node *role)
{
	return str_format(arena, "%.*s `%.*s`", STR_ARG(shown(node_get(role, STR("kind")))),
			  STR_ARG(shown(node_get(role, STR("name")))));
}

static void assess_binding(struct assessment *assessment, const struct resource_change *change)
{
	struct arena *scratch = assessment->scratch;
	const struct node *subjects = node_at(change->after->root, "subjects");
	struct str role = role_text(scratch, node_at(change->after->root, "roleRef"));
	const struct node *earlier = str_eq(role, role_text(scratch, earlier_at(change, "roleRef")))
					     ? earlier_at(change, "subjects")
					     : NULL;
	struct map bound = {0};
	struct str_list added = {0};

	ITEM_EACH(subject, earlier)
		map_add_key(scratch, &bound, subject_text(scratch, change->before, *subject));
	ITEM_EACH(subject, subjects) {
		struct str text = subject_text(scratch, change->after, *subject);

		if (map_add_key(scratch, &bound, text))
			ARRAY_PUSH(scratch, &added, text);
	}
	if (added.count)
		add_risk(assessment, RISK_ACCESS, change->after, "%s gives %.*s to %.*s",
			 change->before ? "now" : "is new, and", STR_ARG(role),
			 STR_ARG(first_few(scratch, &added)));
}

#define SELECTORS "aggregationRule.clusterRoleSelectors"

static void add_selected_labels(struct assessment *assessment, const struct resource *role)
{
	const struct node *selectors = node_at(role->root, SELECTORS);

	ITEM_EACH(selector, selectors) {
		const struct node *labels = node_get(*selector, STR("matchLabels"));
		const struct node *expressions = node_get(*selector, STR("matchExpressions"));

		FIELD_EACH(label, labels)
			map_put(assessment->scratch, &assessment->aggregated, field_name(label),
				assessment);
		ITEM_EACH(expression, expressions)
			map_put(assessment->scratch, &assessment->aggregated,
				node_text(node_get(*expression, STR("key"))), assessment);
	}
}

/* The role that selects a label may come with the cluster, so the usual wording counts too. */
static bool is_aggregated(struct assessment *assessment, const struct field *label)
{
	if (!assessment->has_aggregated)
		ARRAY_EACH(resource, assessment->change->after)
			add_selected_labels(assessment, *resource);
	assessment->has_aggregated = true;
	return !str_is(node_text(label->value), "false") &&
	       (str_contains(field_name(label), STR("aggregate-to")) ||
		map_get(&assessment->aggregated, field_name(label)));
}

static void assess_labels(struct assessment *assessment, const struct resource_change *change)
{
	struct arena *scratch = assessment->scratch;
	const struct node *labels = metadata_get(change->after->root, LABELS);
	const struct node *earlier = earlier_at(change, "metadata.labels");
	struct str_list added = {0};

	FIELD_EACH(label, labels) {
		const struct node *was = node_get(earlier, field_name(label));

		if (!(was && node_equal(was, label->value)) && is_aggregated(assessment, label))
			ARRAY_PUSH(scratch, &added,
				   str_format(scratch, "`%.*s`", STR_ARG(shown(&label->key))));
	}
	if (added.count)
		add_risk(assessment, RISK_ACCESS, change->after,
			 "now adds its rules to other roles, by the label %.*s",
			 STR_ARG(first_few(scratch, &added)));
}

static void assess_selectors(struct assessment *assessment, const struct resource_change *change)
{
	struct arena *scratch = assessment->scratch;
	const struct node *selectors = node_at(change->after->root, SELECTORS);
	const struct node *earlier = earlier_at(change, SELECTORS);
	struct map known = {0};
	bool has_new = false;

	ITEM_EACH(selector, earlier)
		map_add_key(scratch, &known, value_key(scratch, *selector));
	ITEM_EACH(selector, selectors)
		has_new |= map_add_key(scratch, &known, value_key(scratch, *selector));
	if (has_new)
		add_risk(assessment, RISK_ACCESS, change->after,
			 "now takes rules from other roles, by a new selector");
}

void assess_access(struct assessment *assessment, const struct resource_change *change)
{
	const struct resource *resource = change->after;

	if (resource_is(resource, RBAC, "RoleBinding") ||
	    resource_is(resource, RBAC, "ClusterRoleBinding")) {
		assess_binding(assessment, change);
	} else if (resource_is(resource, RBAC, "Role")) {
		assess_rules(assessment, change);
	} else if (resource_is(resource, RBAC, "ClusterRole")) {
		assess_rules(assessment, change);
		assess_labels(assessment, change);
		assess_selectors(assessment, change);
	}
}
