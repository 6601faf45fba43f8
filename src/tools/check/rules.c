#include "tools/check/rules.h"

#include "base/core/memory.h"
#include "base/diag/nearest.h"

static const struct {
	const char *name, *summary;
} rules[] = {
	{BUILD_ERROR_RULE, "The kustomization does not build"},

	{"unknown-field", "The schema has no such field"},
	{"wrong-type", "A value is not of the type that the schema gives it"},
	{"wrong-format", "A value is no quantity, is not base64, or is too large for its integer"},
	{"missing-field", "A required field is absent"},
	{"removed-api", "Kubernetes no longer serves this API version"},
	{"unknown-kind", "No such kind is served in this API group and version"},
	{"invalid-value", "An API server would refuse this value"},
	{"cel-rule", "A validation rule of the CRD does not hold"},
	{"immutable-field", "A change touches a field that an API server does not let change"},

	{"stale-reference", "A reference holds the former name of a renamed resource"},
	{"dangling-reference", "A reference misses a resource, key or port of this build"},
	{"data-lost", "A merge drops data that nothing asked it to drop"},
	{"env-order", "An environment variable is used before it is defined"},
	{"duplicate-env", "An environment variable is defined twice"},

	{"unresolved-reference", "A reference names a resource that this build lacks"},
	{"unlisted-file", "No kustomization reads this manifest"},
	{"empty-file", "A file among the resources holds no resource"},
	{"not-portable", "kustomize would build the root differently from these schemas"},
	{"null-dropped", "A patch drops a null that it does not mention"},
	{"namespace-skipped", "The namespace is not set on a resource of a Helm chart"},
	{"selector-rewritten", "Labels are added to a selector for pods outside this build"},
	{"env-value", "A value of an env file keeps its quotes, comment or blanks"},

	{"missing-dependency", "A Kustomization depends on one that its cluster does not have"},
	{"unresolved-dependency", "A Kustomization depends on one that kustc did not find"},
	{"dependency-cycle", "Kustomizations depend on each other"},
	{"shared-object", "Two deployments of a cluster apply the same object"},
	{"missing-path", "A deployment names a path or component that does not exist"},
	{"unset-variable", "Flux replaces a variable that is not set with nothing"},
	{"unresolved-variable", "A Flux variable stays as written"},

	{"patch-unmatched", "The target of a patch matches no resource"},
	{"image-unmatched", "An entry of images matches no image"},
	{"replacement-unmatched", "The target of a replacement matches no resource"},
	{"unknown-rule", "A comment ignores a rule that does not exist"},
	{"list-replaced", "A patch replaces a whole list for want of a schema"},

	{"aliased-value-lost", "A Helm value that comes from an alias is left out"},
	{"bad-pattern", "An Argo CD Application has a malformed include or exclude pattern"},
	{"byte-order-mark", "A byte order mark is read as part of a key"},
	{"comma-in-name", "A renamed resource has a comma in its name, which crashes kustomize"},
	{"comment-in-value", "An edit by Argo CD makes a comment part of a kustomization's value"},
	{"control-character", "A text holds a control character that kustomize refuses"},
	{"cr-line-endings", "The lines of an env file end in CR alone"},
	{"dangling-ref", "A schema refers to a definition that no schema has"},
	{"directive-in-output", "A patch directive is left in the output as data"},
	{"dropped-document", "A file holds a resource that kustomize drops"},
	{"duplicate-key", "A key is repeated in a kustomization or other settings"},
	{"empty-values-file", "A Helm values file is empty, which kustomize refuses"},
	{"env-key", "A line of an env file does not start with a key"},
	{"escaped-slash", "A string holds an escaped slash, which kustomize refuses"},
	{"function-skipped", "A function was not run"},
	{"ignored-document", "A kustomization has a second document"},
	{"invalid-utf8", "A JSON text holds a byte that is not UTF-8"},
	{"json-not-yaml", "A file is valid JSON that kustomize refuses"},
	{"leading-tab", "A text starts with a tab, which kustomize refuses"},
	{"list-items-lost", "A merge drops items because one lacks its key"},
	{"long-env-line", "An env file has a line so long that kustomize drops it"},
	{"no-break-space", "A no-break space is read as text"},
	{"non-string-key", "A key is a number, boolean or date, which kustomize refuses"},
	{"patch-item-dropped", "A merge ignores an item of the patch"},
	{"plugin-config-too-long", "A plugin's configuration is too long for its environment"},
	{"question-mark-in-flow", "An unquoted ? in a flow collection, which kustomize refuses"},
	{"quoted-merge-key", "A quoted << key is dropped with its value"},
	{"repeated-resource", "An Argo CD Application renders one resource twice"},
	{"template", "An unquoted template expression is read as a map"},
	{"text-after-separator", "Text follows --- on its line, which kustomize refuses"},
	{"utf16", "An env file is in UTF-16, which kustomize refuses"},
	{"yaml-directive", "A file has a %YAML or %TAG directive that kustomize refuses"},
};

const char *rule_summary(struct str name)
{
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if (str_is(name, rules[i].name))
			return rules[i].summary;
	return NULL;
}

bool rule_expect_ignorable_at(struct diag *diag, struct located name)
{
	struct nearest nearest = {.wanted = name.text};

	if (str_is(name.text, BUILD_ERROR_RULE))
		return error_at(diag, name.pos, "a " BUILD_ERROR_RULE " cannot be ignored");
	if (rule_summary(name.text))
		return true;
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		nearest_offer(&nearest, str_from(rules[i].name));
	error_at(diag, name.pos, "there is no rule `%.*s`", STR_ARG(name.text));
	if (nearest.best.len)
		return error_hint(diag, "did you mean `%.*s`?", STR_ARG(nearest.best));
	return error_hint(diag, "each finding ends with the name of its rule, in brackets");
}

bool rule_expect_ignorable(struct diag *diag, struct str name)
{
	return rule_expect_ignorable_at(diag, (struct located){name});
}
