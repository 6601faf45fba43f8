#include "kube/secret/classify.h"

#include "base/core/ascii.h"
#include "base/core/lines.h"
#include "kube/secret/manifests.h"
#include "kube/secret/names.h"

static const char *const harmless_fields[] = {"apiVersion", "kind", "type", "immutable", NULL};

/* A policy or a template that makes a Secret may name it without `metadata`. */
static const char *const naming_fields[] = {"name", "namespace", NULL};

static const char *const harmless_metadata[] = {
	"name",	      "namespace",	 "generateName",      "uid",
	"generation", "resourceVersion", "creationTimestamp", "deletionTimestamp",
	"selfLink",   "finalizers",	 "ownerReferences",   NULL,
};

static bool is_blank_null(const struct node *node)
{
	static const char *const nulls[] = {"", "~", "null", NULL};

	return node_is_null(node) && word_is_among(node_text(node), nulls);
}

static void report(const struct secret_visitor *visitor, const struct node *key, struct node *value)
{
	if (node_is_scalar(value) ? !is_blank_null(value) : value->len > 0)
		visitor->found(visitor->context, key, value);
}

/* Whether the file has no `:` or `=` after the key, as for `{password}` or a lone line of text. */
static bool is_written_alone(const struct node *key)
{
	struct str text = key->source ? key->source->text : STR("");

	if (key->offset > text.len || !str_starts_with(str_skip(text, key->offset), node_text(key)))
		return false;

	size_t next = skip_blanks(text, (size_t)key->offset + key->len);

	return next == text.len || (text.ptr[next] != ':' && text.ptr[next] != '=');
}

/* Whether the word has small letters and digits, and nothing that would part it into words. */
static bool is_jumble(struct str word)
{
	bool has_small = false, has_digit = false;

	for (size_t i = 0; i < word.len; i++) {
		if (!ascii_is_alphanumeric(word.ptr[i]))
			return false;
		has_small |= word.ptr[i] >= 'a';
		has_digit |= ascii_is_digit(word.ptr[i]);
	}
	return has_small && has_digit;
}

/*
 * A value becomes keys if it runs over several lines of an env file, or has a comma inside `{}`.
 * Such a key is invalid or has no value. The last line of base64 leaves its padding as the value,
 * which a generator encodes as `PQ==`.
 */
static bool is_part_of_a_value(const struct field *field)
{
	struct str name = field_name(field), value = node_value(field->value);

	if (!node_is_scalar(&field->key) || str_is(value, "PQ=="))
		return true;
	if (value.len || !node_is_scalar(field->value))
		return !name_is_valid_key(name) && !word_is_name_or_path(name);
	return !name_is_valid_key(name) || is_written_alone(&field->key) || is_jumble(name) ||
	       word_looks_random(name);
}

static void report_field(const struct secret_visitor *visitor, struct field *field)
{
	if (is_part_of_a_value(field))
		visitor->found(visitor->context, NULL, &field->key);
	report(visitor, &field->key, field->value);
}

/* The keys of a map stay readable. Its values are secret whole: `{word}` may lack its quotes. */
static void report_entries(const struct secret_visitor *visitor, struct field *field)
{
	if (!node_is_map(field->value)) {
		report_field(visitor, field);
		return;
	}
	FIELD_EACH(entry, field->value)
		report_field(visitor, entry);
}

static bool has_key(const struct node *map, bool (*accepts)(struct str name))
{
	FIELD_EACH(field, map)
		if (accepts(field_name(field)))
			return true;
	return false;
}

/* Tools such as kubectl, kapp and OpenShift keep a copy of the data in an annotation. */
static bool is_secret_annotation(const struct field *field)
{
	struct str name = field_name(field);

	return !node_is_scalar(field->value) ||
	       str_ends_with(name, STR("last-applied-configuration")) ||
	       str_ends_with(name, STR("/token-secret.value")) ||
	       (!str_has_char(name, '/') && name_may_be_credential(name)) ||
	       manifest_has_data(node_text(field->value));
}

/* If `stringData` has slipped in among labels or annotations, its entries may have done so too. */
static void classify_pairs(const struct secret_visitor *visitor, struct field *pairs)
{
	bool holds_data = has_key(pairs->value, name_is_data);

	if (!node_is_map(pairs->value))
		report_field(visitor, pairs);
	FIELD_EACH(field, pairs->value)
		if (holds_data || is_secret_annotation(field))
			report(visitor, &field->key, field->value);
}

static void classify_metadata(const struct secret_visitor *visitor, struct field *metadata)
{
	if (!node_is_map(metadata->value))
		report_field(visitor, metadata);
	FIELD_EACH(field, metadata->value) {
		struct str name = field_name(field);

		if (str_is(name, "labels") || str_is(name, "annotations"))
			classify_pairs(visitor, field);
		else if (!word_is_among(name, harmless_metadata) || node_is_map(field->value))
			report_entries(visitor, field);
	}
}

static void classify_secret(const struct secret_visitor *visitor, struct node *secret)
{
	bool has_metadata = node_get(secret, STR("metadata"));

	FIELD_EACH(field, secret) {
		struct str name = field_name(field);
		bool is_harmless = word_is_among(name, harmless_fields) ||
				   (!has_metadata && word_is_among(name, naming_fields));

		if (str_is(name, "metadata"))
			classify_metadata(visitor, field);
		else if (!is_harmless || !node_is_scalar(field->value))
			report_entries(visitor, field);
	}
}

/* Unlike a Secret, a reference to one has neither metadata nor data. */
static bool is_secret_kind(const struct node *map, struct str kind)
{
	return (name_is_secret_kind(kind) || str_is(kind, "SecretList")) &&
	       (node_get(map, STR("metadata")) || has_key(map, name_is_data));
}

/* Operators have their own kinds named Secret, whose `spec` only says where a value is kept. */
static bool is_custom_resource(const struct node *map)
{
	return str_has_char(node_text(node_get(map, STR("apiVersion"))), '.');
}

/* The kind in a patch's target is a pattern, as in `(ConfigMap|Secret)`. */
static bool pattern_names_secret(struct str pattern)
{
	size_t at = str_find(pattern, STR("Secret")), end = at + strlen("Secret");

	return at != STR_NOT_FOUND && (!at || !ascii_is_letter(pattern.ptr[at - 1])) &&
	       (end == pattern.len || !ascii_is_letter(pattern.ptr[end]));
}

/* Flux and Argo CD hold patches, which need not name their kind if their `target` does. */
static bool is_patch_to_secret(const struct node *holder, const struct node *patch)
{
	const struct node *target = node_get(holder, STR("target"));
	struct str kind = node_value(node_get(target, STR("kind"))), text = node_text(patch);

	if (!node_is_map(target))
		return false;
	if (!kind.len)
		return manifest_has_data(text);
	return pattern_names_secret(kind) &&
	       (manifest_has_data(text) || !str_contains(text, STR("metadata")));
}

static void classify(const struct secret_visitor *visitor, struct node *node, bool in_generator);

static void classify_field(const struct secret_visitor *visitor, struct node *map,
			   struct field *field, bool in_generator)
{
	struct str name = field_name(field);

	if (str_eq_ignoring_case(name, STR("stringData")))
		report_entries(visitor, field);
	else if ((in_generator && str_is(name, "literals")) ||
		 (str_is(name, "patch") && is_patch_to_secret(map, field->value)))
		report(visitor, &field->key, field->value);
	/* A schema describes `stringData` without holding any. */
	else if (!node_is_scalar(field->value) && !str_is(name, "openAPIV3Schema"))
		classify(visitor, field->value, in_generator || str_is(name, "secretGenerator"));
}

static void classify(const struct secret_visitor *visitor, struct node *node, bool in_generator)
{
	struct str kind = node_text(node_get(node, STR("kind")));
	bool is_secret = is_secret_kind(node, kind);

	if (is_secret && !is_custom_resource(node)) {
		classify_secret(visitor, node);
		return;
	}
	ITEM_EACH(item, node)
		classify(visitor, *item, in_generator);
	FIELD_EACH(field, node) {
		if (is_secret && name_is_data(field_name(field)))
			report_entries(visitor, field);
		else
			classify_field(visitor, node, field,
				       in_generator || str_is(kind, "SecretGenerator"));
	}
}

void secret_classify(struct node *root, bool is_secret, struct secret_visitor visitor)
{
	if (is_secret && !is_custom_resource(root))
		classify_secret(&visitor, root);
	else
		classify(&visitor, root, false);
}
