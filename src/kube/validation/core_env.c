/* Environment variables, and the downward API, which volumes use too. */
#include "base/core/ascii.h"
#include "base/text/dns_name.h"
#include "kube/rules/quantities.h"
#include "kube/validation/tables.h"

static bool is_env_name(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (text.ptr[i] == '=' || !(ascii_is_visible(text.ptr[i]) || text.ptr[i] == ' '))
			return false;
	return true;
}

static const struct text_format env_name = {
	"the name of a variable",
	"use printable ASCII characters other than `=`",
	is_env_name,
};

static bool is_old_env_name(struct str text)
{
	return config_key.matches(text) && !ascii_is_digit(text.ptr[0]);
}

static const struct text_format old_env_name = {
	"the name of a variable",
	"use letters, digits, `_`, `-` and `.`, and do not start with a digit",
	is_old_env_name,
};

/* Whether the path is one label or one annotation, as in `metadata.labels['app']`. */
static bool is_subscript(struct str path)
{
	if (!str_strip_suffix(&path, STR("']")))
		return false;
	if (str_strip_prefix(&path, STR("metadata.labels['")))
		return is_qualified_name(path);
	return str_strip_prefix(&path, STR("metadata.annotations['")) &&
	       any_case_qualified_name.matches(path);
}

static const struct rule env_field_path[] = {
	{SELF, ONE_OF("metadata.name metadata.namespace metadata.uid spec.nodeName "
		      "spec.serviceAccountName status.hostIP status.hostIPs status.podIP "
		      "status.podIPs")},
	{0},
};

static const struct rule volume_field_path[] = {
	{SELF, ONE_OF("metadata.name metadata.namespace metadata.uid metadata.labels "
		      "metadata.annotations")},
	{0},
};

static void check_field_path(struct validator *validator, const struct route *path,
			     const struct rule *plain_paths)
{
	if (!str_has_char(route_text(path), '['))
		apply_rules(validator, path, plain_paths);
	else if (!is_subscript(route_text(path)))
		refuse(validator, path, NULL,
		       "write `metadata.labels['KEY']` or `metadata.annotations['KEY']`",
		       "does not name one label or one annotation");
}

/* A server still reads `spec.host` as `spec.nodeName`. */
static void check_env_field_path(struct validator *validator, const struct route *path)
{
	if (!str_is(route_text(path), "spec.host"))
		check_field_path(validator, path, env_field_path);
}

static void check_volume_field_path(struct validator *validator, const struct route *path)
{
	check_field_path(validator, path, volume_field_path);
}

static bool is_exposed_resource(struct str text)
{
	return (str_strip_prefix(&text, STR("limits.")) ||
		str_strip_prefix(&text, STR("requests."))) &&
	       (is_among_words(text, "cpu memory ephemeral-storage") ||
		str_starts_with(text, STR("hugepages-")));
}

static const struct text_format exposed_resource = {
	"a request or a limit",
	"use `limits.` or `requests.` followed by `cpu`, `memory` or `ephemeral-storage`",
	is_exposed_resource,
};

static void check_divisor(struct validator *validator, const struct route *divisor)
{
	bool is_cpu =
		str_ends_with(select_text(validator, divisor->outer, "resource"), STR(".cpu"));
	struct str units =
		is_cpu ? STR("0 1m 1") : STR("0 1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei");
	struct quantity given, unit;

	if (!route_quantity(divisor, &given) ||
	    !can_judge(validator, select_one(validator, divisor->outer, "resource")))
		return;
	for (struct str word; next_word(&units, &word);)
		if (quantity_parse(word, &unit) && !quantity_compare(given, unit))
			return;
	refuse(validator, divisor, NULL,
	       is_cpu ? "use `1` or `1m`" : "use `1`, or one of a unit, such as `1k` or `1Mi`",
	       "is not a unit of the resource");
}

static const struct rule resource_field_ref[] = {
	{"resource", REQUIRED, IS(exposed_resource)},
	{"divisor", CHECK(check_divisor)},
	{0},
};

const struct rule downward_api_source[] = {
	{SELF, EXACTLY_ONE("fieldRef resourceFieldRef")},
	{"fieldRef.apiVersion", ONE_OF("v1")},
	{"fieldRef.fieldPath", REQUIRED, CHECK(check_volume_field_path)},
	{"resourceFieldRef", RULES(resource_field_ref)},
	{"resourceFieldRef.containerName", REQUIRED},
	{0},
};

static const struct rule key_ref[] = {
	{"name", REQUIRED, IS(dns_subdomain)},
	{"key", REQUIRED, IS(config_key)},
	{0},
};

static const struct rule env_var_source[] = {
	{SELF, EXACTLY_ONE("configMapKeyRef secretKeyRef fieldRef resourceFieldRef fileKeyRef")},
	{"configMapKeyRef secretKeyRef", RULES(key_ref)},
	{"fieldRef.apiVersion", ONE_OF("v1")},
	{"fieldRef.fieldPath", REQUIRED, CHECK(check_env_field_path)},
	{"resourceFieldRef", RULES(resource_field_ref)},
	{0},
};

const struct rule env_var[] = {
	{"name", BEFORE(30), IS(old_env_name)},
	{"name", REQUIRED, IS(env_name)},
	{SELF, AT_MOST_ONE("value valueFrom")},
	{"valueFrom", RULES(env_var_source)},
	{0},
};

static void check_source_name(struct validator *validator, const struct route *name)
{
	check_name_prefix(validator, name, &dns_subdomain);
}

const struct rule env_from_source[] = {
	{"prefix", BEFORE(30), IS(old_env_name)},
	{"prefix", IS(env_name)},
	{SELF, EXACTLY_ONE("configMapRef secretRef")},
	{"configMapRef.name secretRef.name", REQUIRED, CHECK(check_source_name)},
	{0},
};
