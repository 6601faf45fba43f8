/* ConfigMaps, Secrets and Namespaces. */
#include "base/core/memory.h"
#include "base/text/base64.h"
#include "kube/schema/json_skim.h"
#include "kube/validation/tables.h"

enum { MOST_DATA_BYTES = 1024 * 1024 };

/* The size of the values of a map as they are stored, without those that `overriding` has too. */
static size_t size_of_values(const struct node *map, bool is_base64, const struct node *overriding)
{
	size_t total = 0;

	FIELD_EACH(field, map) {
		struct str text = node_value(field->value);
		size_t size = text.len;

		if (node_get(overriding, field_name(field)))
			continue;
		for (size_t i = 0; is_base64 && i < text.len; i++)
			size -= text.ptr[i] == '\n' || text.ptr[i] == '\r' || text.ptr[i] == '=';
		total += is_base64 ? size * 3 / 4 : size;
	}
	return total;
}

/* Refuses an object whose plain and encoded values are together too large. */
static void check_size(struct validator *validator, const struct route *object, struct str plain,
		       struct str encoded)
{
	const struct node *texts = node_get(object->node, plain);
	const struct node *bytes = node_get(object->node, encoded);
	size_t size = size_of_values(texts, false, NULL);

	/* Counting is only worth it if the encoded text could be too long. */
	if (size + size_of_values(bytes, false, texts) > MOST_DATA_BYTES &&
	    size + size_of_values(bytes, true, texts) > MOST_DATA_BYTES)
		refuse(validator, object, NULL, "split it, or keep the data in a volume",
		       "holds more than 1 MiB of data");
}

static void check_config_map_data(struct validator *validator, const struct route *config_map)
{
	const struct route *data = select_one(validator, config_map, "data");
	struct route_list binary = select_all(validator, config_map, "binaryData.*");

	check_size(validator, config_map, STR("data"), STR("binaryData"));
	ARRAY_EACH(entry, &binary)
		if (data && !node_is_null(node_get(data->node, node_text(entry->key))))
			refuse_key(validator, entry, "remove one of the two",
				   "is in both `data` and `binaryData`");
}

const struct rule config_map_rules[] = {
	{"data binaryData", KEYS(config_key)},
	{SELF, CHECK(check_config_map_data)},
	{0},
};

static void check_secret_size(struct validator *validator, const struct route *secret)
{
	check_size(validator, secret, STR("stringData"), STR("data"));
}

static bool has_key(const struct route *secret, struct str key)
{
	return node_get(node_get(secret->node, STR("stringData")), key) ||
	       node_get(node_get(secret->node, STR("data")), key);
}

/* Finds a key's value as the server stores it. Returns NULL if it is absent or not base64. */
static const struct route *find_value(struct validator *validator, const struct route *secret,
				      struct str key, struct str *value)
{
	const struct route *plain =
		select_field(validator, select_one(validator, secret, "stringData"), key);
	const struct route *encoded =
		select_field(validator, select_one(validator, secret, "data"), key);

	*value = route_text(plain);
	if (plain)
		return plain;
	return base64_decode(validator->arena, route_text(encoded), value) ? encoded : NULL;
}

static bool is_json_object(struct str text)
{
	struct skim skim = {.at = text.ptr, .end = text.ptr + text.len};
	char first = skim_peek(&skim);

	skim_value(&skim);
	skim_peek(&skim);
	return !skim.failed && skim.at == skim.end && (first == '{' || first == 'n');
}

static const struct secret_type {
	const char *name;
	const char *keys; /* one of these is required */
	enum { ANY_VALUE, NOT_EMPTY_VALUE, JSON_VALUE } value;
} secret_types[] = {
	{"kubernetes.io/tls", "tls.crt"},
	{"kubernetes.io/tls", "tls.key"},
	{"kubernetes.io/basic-auth", "username password"},
	{"kubernetes.io/ssh-auth", "ssh-privatekey", NOT_EMPTY_VALUE},
	{"kubernetes.io/dockercfg", ".dockercfg", JSON_VALUE},
	{"kubernetes.io/dockerconfigjson", ".dockerconfigjson", JSON_VALUE},
};

static void check_secret_value(struct validator *validator, const struct route *secret,
			       const struct secret_type *type)
{
	struct str value;
	const struct route *entry = find_value(validator, secret, str_from(type->keys), &value);
	struct node decoded = node_scalar(value, TAG_STR, NO_POS);

	if (!entry || validator->options.is_placeholder(&decoded))
		return;
	if (!value.len)
		refuse(validator, entry, NULL, "give it a value", "must not be empty");
	else if (type->value == JSON_VALUE && !is_json_object(value))
		refuse(validator, entry, NULL,
		       "use what `kubectl create secret docker-registry` writes",
		       "is not a JSON object");
}

static void check_secret_keys(struct validator *validator, const struct route *name)
{
	const struct route *secret = name->outer;

	if (!str_starts_with(route_text(name), STR("kubernetes.io/")) ||
	    !has_final_keys(validator, select_one(validator, secret, "data")) ||
	    !has_final_keys(validator, select_one(validator, secret, "stringData")))
		return;
	for (size_t i = 0; i < COUNT_OF(secret_types); i++) {
		const struct secret_type *type = &secret_types[i];
		struct str keys = str_from(type->keys), key;
		bool is_present = false;

		if (!str_is(route_text(name), type->name))
			continue;
		while (!is_present && next_word(&keys, &key))
			is_present = has_key(secret, key);
		if (!is_present)
			refuse(validator, name, NULL, "add the key, or use the type `Opaque`",
			       "is `%s`, which needs the key %s", type->name,
			       list_words(validator, type->keys));
		else if (type->value != ANY_VALUE)
			check_secret_value(validator, secret, type);
	}
}

const struct rule secret_rules[] = {
	{"data stringData", KEYS(config_key)},
	{SELF, CHECK(check_secret_size)},
	{"type", CHECK(check_secret_keys)},
	{"metadata.annotations metadata.annotations[kubernetes.io/service-account.name]",
	 WHEN("type=kubernetes.io/service-account-token"), REQUIRED,
	 HINT("name the account in the annotation `kubernetes.io/service-account.name`")},
	{0},
};

#define POD_SECURITY "[pod-security.kubernetes.io/"

static bool is_pod_security_version(struct str text)
{
	int64_t minor;

	return str_is(text, "latest") || (str_strip_prefix(&text, STR("v1.")) &&
					  is_alphanumeric_or(text, "") && str_to_int(text, &minor));
}

static const struct text_format pod_security_version = {
	"a version of Kubernetes",
	"write `latest`, or a version such as `v1.34`",
	is_pod_security_version,
};

/* It is the admission plugin PodSecurity that refuses these, which is on by default. */
static const struct rule pod_security_labels[] = {
	{POD_SECURITY "enforce] " POD_SECURITY "audit] " POD_SECURITY "warn]", NOT_EMPTY,
	 ONE_OF("privileged baseline restricted")},
	{POD_SECURITY "enforce-version] " POD_SECURITY "audit-version] " POD_SECURITY
		      "warn-version]",
	 NOT_EMPTY, IS(pod_security_version)},
	{0},
};

const struct rule namespace_rules[] = {
	{"metadata.labels", SINCE(23), RULES(pod_security_labels)},
	{"spec.finalizers[]", IS(standard_finalizer)},
	{0},
};
