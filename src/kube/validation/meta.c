/* Object metadata and label selectors, which every group has. */
#include "base/text/dns_name.h"
#include "kube/validation/tables.h"

enum { MOST_ANNOTATION_BYTES = 256 * 1024 };

const struct rule label_set[] = {
	{SELF, KEYS(qualified_name)},
	{"*", IS(label_value)},
	{0},
};

static void check_annotation_size(struct validator *validator, const struct route *annotations)
{
	size_t size = 0;

	FIELD_EACH(field, annotations->node)
		size += field_name(field).len + node_value(field->value).len;
	if (size > MOST_ANNOTATION_BYTES)
		refuse(validator, annotations, NULL, "move the large values to a ConfigMap",
		       "holds more than 256 KiB");
}

const struct rule template_meta[] = {
	{"labels", RULES(label_set)},
	{"annotations", KEYS(any_case_qualified_name), CHECK(check_annotation_size)},
	{0},
};

static void check_one_controller(struct validator *validator, const struct route *owners)
{
	struct route_list flags = select_all(validator, owners, "[].controller");
	const struct route *first = NULL;

	ARRAY_EACH(flag, &flags) {
		if (!str_is(route_text(flag), "true"))
			continue;
		/* A server drops an owner that is listed twice. */
		if (first && !node_equal(first->outer->node, flag->outer->node))
			refuse(validator, flag, first, "set it for one owner only",
			       "is true for two owners");
		first = flag;
	}
}

static void check_deletion_finalizers(struct validator *validator, const struct route *finalizers)
{
	const struct route *orphan = select_item(validator, finalizers, "[]", "orphan");

	if (orphan && select_item(validator, finalizers, "[]", "foregroundDeletion"))
		refuse(validator, orphan, NULL, "remove one of the two",
		       "is `orphan`, which contradicts `foregroundDeletion`");
}

static const struct rule owner_reference[] = {
	{"apiVersion", REQUIRED, IS(group_version)},
	{"kind name uid", REQUIRED},
	{0},
};

const struct rule object_meta[] = {
	{SELF, RULES(template_meta)},
	{"finalizers[]", IS(qualified_name)},
	{"finalizers", CHECK(check_deletion_finalizers)},
	{"ownerReferences[]", RULES(owner_reference)},
	{"ownerReferences", CHECK(check_one_controller)},
	{0},
};

static bool is_standard_finalizer(struct str name)
{
	return is_qualified_name(name) &&
	       (str_has_char(name, '/') ||
		is_among_words(name, "kubernetes orphan foregroundDeletion"));
}

const struct text_format standard_finalizer = {
	"a finalizer with a domain",
	"write it as `example.com/name`",
	is_standard_finalizer,
};

static const struct rule label_requirement[] = {
	{"key", REQUIRED, IS(qualified_name)},
	{"operator", REQUIRED, ONE_OF("In NotIn Exists DoesNotExist")},
	{"values", WHEN("operator=In NotIn"), REQUIRED},
	{"values", WHEN("operator=Exists DoesNotExist"), FORBIDDEN},
	{"values[]", SINCE(27), IS(label_value)},
	{0},
};

const struct rule label_selector[] = {
	{"matchLabels", RULES(label_set)},
	{"matchExpressions[]", RULES(label_requirement)},
	{0},
};

#define MATCH_HINT "give the selector and the template's labels the same key and value"

static bool has_labels(const struct route *labels, const struct route_list *wanted)
{
	ARRAY_EACH(label, wanted) {
		const struct node *found =
			labels ? node_get(labels->node, node_text(label->key)) : NULL;

		if (node_is_null(found) || !str_eq(node_text(found), route_text(label)))
			return false;
	}
	return true;
}

void check_labels_select_template(struct validator *validator, const struct route *labels,
				  const struct route *template)
{
	const struct route *actual = select_one(validator, template, "metadata.labels");
	struct route_list wanted = select_all(validator, labels, "*");

	if (!template || has_labels(actual, &wanted) || !has_final_keys(validator, labels) ||
	    !has_final_keys(validator, actual))
		return;
	ARRAY_EACH(label, &wanted) {
		const struct route *found = select_field(validator, actual, node_text(label->key));

		if (!found)
			refuse(validator, label, actual, MATCH_HINT,
			       "is in the selector, but not among the labels of the pod template");
		else if (!str_eq(route_text(found), route_text(label)))
			refuse(validator, found, label, MATCH_HINT,
			       "is %s in the pod template, but %s in the selector",
			       quote(validator, found->node), quote(validator, label->node));
	}
}

/* Whether a requirement is certain to exclude a pod with these labels. */
static bool excludes(struct validator *validator, const struct route *requirement,
		     const struct route *labels)
{
	const struct route *key = select_one(validator, requirement, "key");
	const struct route *label = select_field(validator, labels, route_text(key));
	struct str operation = select_text(validator, requirement, "operator");
	struct route_list values = select_all(validator, requirement, "values[]");
	bool is_listed = false;

	if (!key || !can_judge(validator, key) || !can_judge(validator, label))
		return false;
	ARRAY_EACH(value, &values) {
		if (!can_judge(validator, value))
			return false;
		is_listed |= label && str_eq(route_text(value), route_text(label));
	}
	return (str_is(operation, "In") && values.count && !is_listed) ||
	       (str_is(operation, "NotIn") && is_listed) ||
	       (str_is(operation, "Exists") && !label) ||
	       (str_is(operation, "DoesNotExist") && label);
}

void check_selects_template(struct validator *validator, const struct route *selector,
			    const struct route *template)
{
	const struct route *labels = select_one(validator, template, "metadata.labels");
	struct route_list requirements = select_all(validator, selector, "matchExpressions[]");

	check_labels_select_template(validator, select_one(validator, selector, "matchLabels"),
				     template);
	if (!template || !requirements.count || !has_final_keys(validator, labels))
		return;
	ARRAY_EACH(requirement, &requirements)
		if (excludes(validator, requirement, labels))
			refuse(validator, requirement, labels,
			       "change the selector or the template's labels, so that they match",
			       "keeps the selector from matching the labels of the pod template");
}

void check_joined_name(struct validator *validator, const struct route *name,
		       const struct route *first, const struct route *second)
{
	if (!name || !route_is_set(first) || !route_is_set(second) ||
	    !can_judge(validator, first) || !can_judge(validator, second))
		return;

	struct str joined = str_format(validator->arena, "%.*s.%.*s", STR_ARG(route_text(first)),
				       STR_ARG(route_text(second)));

	if (!str_eq(route_text(name), joined))
		refuse(validator, name, second,
		       format_text(validator, "join %s and %s with a dot",
				   quote(validator, first->node), quote(validator, second->node)),
		       "must be made of %s and %s", name_of(validator, first),
		       name_of(validator, second));
}

void check_name_prefix(struct validator *validator, const struct route *prefix,
		       const struct text_format *format)
{
	struct str name = route_text(prefix);
	struct text_fault fault;

	if (!name.len || !node_is_string(prefix->node))
		return;
	/* A server does not judge a final dash, nor the character before it. */
	if (name.len > 1 && str_ends_with(name, STR("-")))
		name = str_concat(validator->arena, str_slice(name, 0, name.len - 2), STR("a"));
	if (find_text_fault(validator->arena, format, name, &fault))
		refuse(validator, prefix, NULL, fault.hint, "%s", fault.message);
}
