/* The group `apiextensions.k8s.io`: CustomResourceDefinitions. */
#include "base/text/dns_name.h"
#include "kube/validation/tables.h"

static bool is_crd_group(struct str text)
{
	return is_dns_subdomain(text) && str_has_char(text, '.');
}

static const struct text_format crd_group = {
	"a domain",
	"use a lower-case DNS name with at least one dot, such as `example.com`",
	is_crd_group,
};

static void check_crd_name(struct validator *validator, const struct route *crd)
{
	const struct route *plural = select_one(validator, crd, "spec.names.plural");
	const struct route *group = select_one(validator, crd, "spec.group");

	check_joined_name(validator, select_one(validator, crd, "metadata.name"), plural, group);
}

static void check_list_kind(struct validator *validator, const struct route *list_kind)
{
	const struct route *kind = select_one(validator, list_kind->outer, "kind");

	if (str_eq(route_text(kind), route_text(list_kind)))
		refuse(validator, list_kind, kind, "add `List` to its end",
		       "is the same as `kind`");
}

static const struct rule crd_names[] = {
	{"plural", REQUIRED},
	{"plural singular shortNames[] categories[]", IS(dns_1035_label)},
	{"kind", REQUIRED, IS(kind_name)},
	{"listKind", IS(kind_name), CHECK(check_list_kind)},
	{0},
};

static void check_storage_version(struct validator *validator, const struct route *versions)
{
	struct route_list flags = select_all(validator, versions, "[].storage");
	size_t count = 0;

	ARRAY_EACH(flag, &flags) {
		if (!can_judge(validator, flag))
			return;
		count += str_is(route_text(flag), "true");
	}
	if (count != 1)
		refuse(validator, versions, NULL, "set `storage` to true for exactly one",
		       "has %zu storage versions", count);
}

static bool starts_with_dot(struct str text)
{
	return str_starts_with(text, STR("."));
}

static const struct text_format json_path = {
	"a JSON path",
	"start it with a dot, as in `.spec.replicas`",
	starts_with_dot,
};

static const struct rule printer_column[] = {
	{"name", REQUIRED},
	{"type", REQUIRED, ONE_OF("string integer number boolean date")},
	{"format", ONE_OF("int32 int64 float double byte date date-time password")},
	{"jsonPath", REQUIRED, IS(json_path)},
	{0},
};

static const struct rule schema_keywords[] = {
	{"type", ONE_OF("object array string integer number boolean")},
	{"items", WHEN("type=array"), REQUIRED},
	{"uniqueItems", FORBIDDEN, ZERO_IS_ABSENT, HINT("use `x-kubernetes-list-type: set`")},
	{"$ref", FORBIDDEN, HINT("write the schema out in its place")},
	{0},
};

static bool may_lack_type(struct validator *validator, const struct route *schema)
{
	struct route_list flags =
		select_all(validator, schema,
			   "x-kubernetes-int-or-string x-kubernetes-preserve-unknown-fields");

	ARRAY_EACH(flag, &flags)
		if (!str_is(route_text(flag), "false"))
			return true;
	return false;
}

static void check_keywords(struct validator *validator, const struct route *schema)
{
	apply_rules(validator, schema, schema_keywords);
	if (!select_text(validator, schema, "type").len && !may_lack_type(validator, schema))
		refuse(validator, schema, NULL,
		       "add one, or set `x-kubernetes-preserve-unknown-fields` to true",
		       "has no `type`");
}

static bool is_common_type(struct str type)
{
	return str_is(type, "string") || str_is(type, "object") || str_is(type, "integer") ||
	       str_is(type, "boolean");
}

/*
 * A server wants a structural schema: one that gives the type of every field and item. Schemas are
 * most of what a large build holds, so one pass over the keywords clears those that are plain.
 */
static void check_schema(struct validator *validator, const struct route *schema)
{
	struct str type = {0};
	bool has_items = false, is_unusual = false;

	FIELD_EACH(field, schema->node) {
		struct str name = field_name(field);

		if (str_is(name, "description"))
			continue;

		struct route inner = {schema, field->value, &field->key};

		if (str_is(name, "type")) {
			type = node_text(field->value);
		} else if (str_is(name, "properties")) {
			FIELD_EACH(property, field->value)
				check_schema(validator, &(struct route){&inner, property->value,
									&property->key});
		} else if (str_is(name, "items") || str_is(name, "additionalProperties")) {
			has_items |= str_is(name, "items") && node_is_map(field->value);
			check_schema(validator, &inner);
		} else {
			is_unusual |= str_is(name, "uniqueItems") || str_is(name, "$ref");
		}
	}

	bool is_plain = is_common_type(type) || (has_items && str_is(type, "array"));

	if ((is_unusual || !is_plain) && node_is_map(schema->node))
		check_keywords(validator, schema);
}

static bool is_under_spec(struct str path)
{
	return str_starts_with(path, STR(".spec."));
}

static bool is_under_status(struct str path)
{
	return str_starts_with(path, STR(".status."));
}

static const struct text_format spec_path = {"a path in `spec`", "start it with `.spec.`",
					     is_under_spec};
static const struct text_format status_path = {"a path in `status`", "start it with `.status.`",
					       is_under_status};
static const struct text_format warning_length = {.max_length = 256};

static const struct rule crd_version[] = {
	{"schema", REQUIRED},
	{"schema.openAPIV3Schema.type", ONE_OF("object")},
	{"schema.openAPIV3Schema", REQUIRED, CHECK(check_schema)},
	{"additionalPrinterColumns[]", RULES(printer_column)},
	{"subresources.scale.specReplicasPath", REQUIRED, IS(spec_path)},
	{"subresources.scale.statusReplicasPath", REQUIRED, IS(status_path)},
	{"subresources.scale.labelSelectorPath", IS(json_path)},
	{"deprecationWarning", NOT_EMPTY, IS(warning_length)},
	{"deprecationWarning", UNLESS("deprecated=true"), FORBIDDEN},
	{0},
};

static const struct rule conversion[] = {
	{"strategy", REQUIRED, ONE_OF("None Webhook")},
	{"webhook webhook.clientConfig webhook.conversionReviewVersions", WHEN("strategy=Webhook"),
	 REQUIRED},
	{"webhook.clientConfig webhook.conversionReviewVersions", WHEN("strategy=None"), FORBIDDEN},
	{"webhook.clientConfig", RULES(webhook_client_config)},
	{"webhook.conversionReviewVersions", CHECK(check_review_versions)},
	{0},
};

/* What all versions have in common. */
const struct rule beta_crd_rules[] = {
	{"spec.group", REQUIRED, IS(crd_group)},
	{"spec.names", REQUIRED, RULES(crd_names)},
	{"spec.scope", ONE_OF("Namespaced Cluster")},
	{"spec.versions[].name", REQUIRED, IS(dns_1035_label), UNIQUE},
	{"spec.versions", CHECK(check_storage_version)},
	{SELF, CHECK(check_crd_name)},
	{0},
};

static void check_approval(struct validator *validator, const struct route *crd)
{
	const struct route *group = select_one(validator, crd, "spec.group");
	struct str dotted = str_concat(validator->arena, STR("."), route_text(group));

	if ((str_ends_with(dotted, STR(".k8s.io")) ||
	     str_ends_with(dotted, STR(".kubernetes.io"))) &&
	    !select_text(validator, crd, "metadata.annotations[api-approved.kubernetes.io]").len)
		refuse(validator, group, NULL,
		       "use a domain of your own, or add the annotation `api-approved.kubernetes.io`",
		       "belongs to the Kubernetes project");
}

const struct rule crd_rules[] = {
	{SELF, RULES(beta_crd_rules), CHECK(check_approval)},
	{"spec.scope spec.versions", REQUIRED},
	{"spec.versions[]", RULES(crd_version)},
	{"spec.conversion", RULES(conversion)},
	{"spec.preserveUnknownFields", FORBIDDEN, ZERO_IS_ABSENT,
	 HINT("set `x-kubernetes-preserve-unknown-fields` in the schema instead")},
	{0},
};
