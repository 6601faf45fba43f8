/* The group `admissionregistration.k8s.io`: webhooks and admission policies. */
#include "base/core/ascii.h"
#include "base/text/dns_name.h"
#include "kube/cel/cel.h"
#include "kube/cel/lexer.h"
#include "kube/validation/tables.h"

static bool is_webhook_name(struct str text)
{
	return is_dns_subdomain(text) && str_find_char(text, '.') != str_find_last_char(text, '.');
}

static const struct text_format webhook_name = {
	"a DNS name of three or more parts",
	"write it in lower case, as in `check.example.com`",
	is_webhook_name,
	LONGEST_DNS_SUBDOMAIN,
};

static bool is_webhook_url(struct str text)
{
	struct str host, path;

	if (!str_strip_prefix_ignoring_case(&text, STR("https://")))
		return false;
	if (!str_strip_suffix(&text, STR("#")))
		str_strip_suffix(&text, STR("?"));
	str_cut(text, '/', &host, &path);
	return host.len && !str_has_char(host, '@') && !str_has_char(host, ' ') &&
	       !str_has_char(text, '?') && !str_has_char(text, '#');
}

static const struct text_format webhook_url = {
	"a plain https URL",
	"write it as `https://HOST/PATH`, with no user, query or fragment",
	is_webhook_url,
};

static bool is_service_path(struct str path)
{
	if (!str_strip_prefix(&path, STR("/")))
		return false;
	for (struct str part; path.len;) {
		str_cut(path, '/', &part, &path);
		if (!is_dns_subdomain(part))
			return false;
	}
	return true;
}

static const struct text_format service_path = {
	"a path of DNS names",
	"start it with `/`, and use lower-case letters, digits, `-` and `.` between slashes",
	is_service_path,
};

const struct rule webhook_client_config[] = {
	{"url", NOT_EMPTY, IS(webhook_url)},	      {SELF, EXACTLY_ONE("service url")},
	{"service.name service.namespace", REQUIRED}, {"service.port", PORT_NUMBER},
	{"service.path", IS(service_path)},	      {0},
};

void check_lone_wildcard(struct validator *validator, const struct route *list)
{
	const struct route *wildcard = select_item(validator, list, "[]", "*");

	if (wildcard && list->node->len > 1)
		refuse(validator, wildcard, NULL, "remove it or the others",
		       "is `*`, which must be the only item");
}

/* Returns the earlier wildcard that already covers `resource/subresource`, or NULL. */
static const struct route *covering_wildcard(struct validator *validator, const struct map *earlier,
					     struct str resource, struct str subresource)
{
	const struct route *wildcard =
		map_get(earlier, str_concat(validator->arena, resource, STR("/*")));

	return wildcard ? wildcard
			: map_get(earlier, str_concat(validator->arena, STR("*/"), subresource));
}

/* A server lets `*` stand beside plain resources if it is the last of them. */
static void check_resource_overlap(struct validator *validator, const struct route *list)
{
	struct route_list resources = select_all(validator, list, "[]");
	const struct route *everything = select_item(validator, list, "[]", "*/*");
	const struct route *any = select_item(validator, list, "[]", "*"), *last_plain = NULL;
	struct map earlier = {0};

	ARRAY_EACH(each, &resources) {
		const struct route *wildcard = NULL;
		struct str resource, subresource;

		if (!str_cut(route_text(each), '/', &resource, &subresource))
			last_plain = each;
		else
			wildcard = covering_wildcard(validator, &earlier, resource, subresource);
		if (everything && each->node != everything->node)
			wildcard = everything;
		if (wildcard)
			refuse(validator, each, wildcard, "remove it", "is already covered by %s",
			       quote(validator, wildcard->node));
		map_put(validator->arena, &earlier, route_text(each), each);
	}
	if (any && !str_is(route_text(last_plain), "*"))
		refuse(validator, last_plain, any, "remove it", "is already covered by `*`");
}

static const struct rule resource_rule[] = {
	{"operations apiGroups apiVersions", REQUIRED, CHECK(check_lone_wildcard)},
	{"operations[]", ONE_OF("CREATE UPDATE DELETE CONNECT *")},
	{"apiVersions[] resources[]", NOT_EMPTY},
	{"resources", REQUIRED, CHECK(check_resource_overlap)},
	{"resourceNames[]", IS(path_segment), UNIQUE},
	{"scope", NOT_EMPTY, ONE_OF("Cluster Namespaced *")},
	{0},
};

/*
 * Whether the text may have syntax that kube/cel does not read: an object such as
 * `Duration{seconds: 1}`, a field's name in backticks, or a name with a dot in front.
 */
static bool may_have_rare_syntax(struct str text)
{
	char before = ' ';

	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];
		bool follows_operand =
			ascii_is_alphanumeric(before) || str_has_char(STR("_)]}'\""), before);

		if (c == '`' || (c == '{' && follows_operand) ||
		    (c == '.' && !follows_operand && i + 1 < text.len &&
		     ascii_is_letter(text.ptr[i + 1])))
			return true;
		if (ascii_is_visible(c))
			before = c;
	}
	return false;
}

void check_cel_syntax(struct validator *validator, const struct route *expression)
{
	struct str text = route_text(expression);

	if (node_is_string(expression->node) && !may_have_rare_syntax(text) &&
	    !cel_compile(validator->arena, text))
		refuse(validator, expression, NULL, "look at its quotes, brackets and operators",
		       "is not an expression in CEL");
}

static const struct rule match_conditions[] = {
	{"matchConditions", MAX_ITEMS(64)},
	{"matchConditions[].name", REQUIRED, IS(qualified_name), UNIQUE},
	{"matchConditions[].expression", REQUIRED, CHECK(check_cel_syntax)},
	{"failurePolicy", NOT_EMPTY, ONE_OF("Fail Ignore")},
	{0},
};

static const struct rule match_resources[] = {
	{"matchPolicy", NOT_EMPTY, ONE_OF("Equivalent Exact")},
	{"namespaceSelector objectSelector", RULES(label_selector)},
	{"rules[] resourceRules[] excludeResourceRules[]", RULES(resource_rule)},
	{0},
};

void check_review_versions(struct validator *validator, const struct route *list)
{
	static const struct rule versions[] = {{"[]", IS(dns_1035_label), UNIQUE}, {0}};

	apply_rules(validator, list, versions);

	struct name_index names = index_names(validator, list, "[]");

	if (index_lacks(&names, STR("v1")) && index_lacks(&names, STR("v1beta1")))
		refuse(validator, list, NULL, "add `v1`", "has no version that a server sends");
}

/* What all versions have in common. */
static const struct rule webhook[] = {
	{"name", REQUIRED, IS(webhook_name)},
	{"clientConfig", REQUIRED, RULES(webhook_client_config)},
	{"timeoutSeconds", RANGE(1, 30)},
	{"reinvocationPolicy", NOT_EMPTY, ONE_OF("Never IfNeeded")},
	{"admissionReviewVersions", CHECK(check_review_versions)},
	{SELF, RULES(match_resources)},
	{SELF, RULES(match_conditions)},
	{0},
};

const struct rule webhook_rules[] = {
	{"webhooks[]", RULES(webhook), UNIQUE_BY("name")},
	{"webhooks[].sideEffects", REQUIRED, ONE_OF("None NoneOnDryRun")},
	{"webhooks[].admissionReviewVersions", REQUIRED},
	{0},
};

const struct rule beta_webhook_rules[] = {
	{"webhooks[]", RULES(webhook)},
	{"webhooks[].sideEffects", NOT_EMPTY, ONE_OF("None NoneOnDryRun Some Unknown")},
	{0},
};

static bool is_identifier(struct str text)
{
	return is_alphanumeric_or(text, "_") && !ascii_is_digit(text.ptr[0]);
}

static const struct text_format identifier = {
	"an identifier",
	"use letters, digits and `_`, and do not start with a digit",
	is_identifier,
};

static bool is_one_line(struct str text)
{
	return str_trim(text).len && !str_has_char(str_trim(text), '\n');
}

static const struct text_format one_line = {"one line of text", "join the lines", is_one_line};

static bool is_kind_version(struct str text)
{
	struct gvk type = gvk_from(text, STR(""));

	return (!type.group.len || is_dns_subdomain(type.group)) && is_dns1035_label(type.version);
}

static const struct text_format kind_version = {
	"an API version",
	"write it in lower case, as `v1` or `GROUP/VERSION`",
	is_kind_version,
};

/* Whether `text` has a `variables.NAME` whose NAME is not `declared`. */
static bool uses_undeclared(struct arena *arena, struct str text, const struct map *declared)
{
	struct str before[3] = {0}; /* the last three tokens, oldest first */

	for (;;) {
		struct cel_token token = cel_next_token(arena, &text);

		if (token.kind == TOKEN_END || token.kind == TOKEN_INVALID)
			return false;
		if (token.kind == TOKEN_NAME && !str_is(before[0], ".") &&
		    !str_is(before[0], "?") && str_is(before[1], "variables") &&
		    str_is(before[2], ".") && !map_get(declared, token.text))
			return true;
		before[0] = before[1];
		before[1] = before[2];
		before[2] = token.text;
	}
}

/* A variable can use those before it, and the other expressions can use all. */
static void check_variables_exist(struct validator *validator, const struct route *spec)
{
	struct route_list expressions =
		select_all(validator, spec,
			   "variables[].expression validations[].expression "
			   "validations[].messageExpression auditAnnotations[].valueExpression");
	struct map declared = {0};

	if (index_names(validator, spec, "variables[].name").is_uncertain)
		return;
	ARRAY_EACH(expression, &expressions) {
		if (uses_undeclared(validator->arena, route_text(expression), &declared))
			refuse(validator, expression, NULL,
			       "declare it under `variables`, before any variable that uses it",
			       "uses a variable that is not declared");
		map_put(validator->arena, &declared,
			select_text(validator, expression->outer, "name"), expression);
	}
}

static const struct rule admission_policy_spec[] = {
	{SELF, AT_LEAST_ONE("validations auditAnnotations"), RULES(match_conditions)},
	{"matchConstraints", REQUIRED, RULES(match_resources)},
	{"matchConstraints.resourceRules", REQUIRED},
	{"paramKind.apiVersion", REQUIRED, IS(kind_version)},
	{"paramKind.kind", REQUIRED, IS(kind_name)},
	{"variables[].name", REQUIRED, IS(identifier)},
	{"variables[].expression validations[].expression auditAnnotations[].valueExpression",
	 REQUIRED, CHECK(check_cel_syntax)},
	{"validations[].messageExpression", CHECK(check_cel_syntax)},
	{SELF, CHECK(check_variables_exist)},
	{"validations[].message", IS(one_line)},
	{"validations[].reason", NOT_EMPTY,
	 ONE_OF("Unauthorized Forbidden Invalid RequestEntityTooLarge")},
	{"auditAnnotations", MAX_ITEMS(20)},
	{"auditAnnotations[].key", REQUIRED, IS(label_value), UNIQUE},
	{0},
};

const struct rule admission_policy_rules[] = {
	{"spec", REQUIRED, RULES(admission_policy_spec)},
	{0},
};

static void check_deny_or_warn(struct validator *validator, const struct route *actions)
{
	const struct route *deny = select_item(validator, actions, "[]", "Deny");
	const struct route *warn = select_item(validator, actions, "[]", "Warn");

	if (deny && warn)
		refuse(validator, warn, deny, "remove one of the two",
		       "is `Warn`, which would repeat what `Deny` reports");
}

const struct rule policy_binding_rules[] = {
	{"spec", REQUIRED},
	{"spec.policyName", REQUIRED, IS(dns_subdomain)},
	{"spec.validationActions[]", ONE_OF("Deny Warn Audit"), UNIQUE},
	{"spec.validationActions", REQUIRED, CHECK(check_deny_or_warn)},
	{"spec.matchResources", RULES(match_resources)},
	{"spec.paramRef", EXACTLY_ONE("name selector")},
	{"spec.paramRef.name", IS(path_segment)},
	{"spec.paramRef.selector", RULES(label_selector)},
	{"spec.paramRef.parameterNotFoundAction", REQUIRED, ONE_OF("Allow Deny")},
	{0},
};
