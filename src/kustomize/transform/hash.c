/* The hash suffix of a generated name. Upstream: api/hasher/hasher.go. */
#include "base/text/sha256.h"
#include "kube/resource/metadata.h"
#include "kustomize/transform/transform.h"
#include "yaml/edit/convert.h"
#include "yaml/write/print.h"

enum { SUFFIX_DIGITS = 10 };

static bool holds_only_strings(const struct node *map)
{
	FIELD_EACH(field, map)
		if (field->value->tag != TAG_STR)
			return false;
	return true;
}

/* Upstream reads the JSON of a map back before hashing it, which makes every number a double. */
static bool add_map(struct buf *json, struct diag *diag, const struct node *map)
{
	if (holds_only_strings(map))
		return json_print(json, diag, map);

	struct step step = {.arena = diag->arena, .diag = diag};
	struct node *copy = node_copy(step.arena, map);

	return yaml_convert_to_json(&step, copy) && yaml_convert_from_json(&step, copy) &&
	       json_print(json, diag, copy);
}

/* Appends `"name":value,`. A scalar becomes a string, an absent field "", and a list null. */
static bool add_member(struct buf *json, struct diag *diag, const struct node *root,
		       const char *name)
{
	const struct node *value = node_get(root, str_from(name));

	buf_add_char(json, '"');
	buf_add(json, str_from(name));
	buf_add(json, STR("\":"));
	if (node_is_list(value))
		buf_add(json, STR("null"));
	else if (!node_is_map(value))
		json_print_string(json, node_text(value));
	else if (!add_map(json, diag, value))
		return false;
	buf_add_char(json, ',');
	return true;
}

static bool add_optional_member(struct buf *json, struct diag *diag, const struct node *root,
				const char *name)
{
	const struct node *value = node_get(root, str_from(name));

	return node_is_null(value) || node_is_scalar(value) || add_member(json, diag, root, name);
}

/* The name is always empty: upstream looks it up under a key that never exists. */
static bool encode_data(struct buf *json, struct diag *diag, const struct node *root,
			bool is_secret)
{
	buf_add_char(json, '{');
	if (!is_secret && !add_optional_member(json, diag, root, "binaryData"))
		return false;
	if (!add_member(json, diag, root, "data"))
		return false;
	buf_add(json, is_secret ? STR("\"kind\":\"Secret\",") : STR("\"kind\":\"ConfigMap\","));
	buf_add(json, STR("\"name\":\"\","));
	if (is_secret && !(add_optional_member(json, diag, root, "stringData") &&
			   add_member(json, diag, root, "type")))
		return false;
	json->ptr[json->len - 1] = '}'; /* replaces the last comma */
	return true;
}

/* The suffix is hex with vowels and their look-alikes swapped, so that it spells no word. */
static struct str with_suffix(struct arena *arena, struct str name, struct str contents)
{
	static const char digits[] = "gh2k456789mbcdtf";
	uint8_t digest[SHA256_BYTES];
	char suffix[SUFFIX_DIGITS + 1] = "-";

	sha256(contents, digest);
	for (int i = 0; i < SUFFIX_DIGITS; i++)
		suffix[i + 1] = digits[i % 2 ? digest[i / 2] & 0xF : digest[i / 2] >> 4];
	return str_concat(arena, name, (struct str){suffix, sizeof(suffix)});
}

/* `unknown` is the node whose layout is unknown, or the root if that goes for the whole tree. */
static bool refuse_hash(struct diag *diag, const struct resource *resource,
			const struct node *unknown)
{
	error_at(diag, resource_pos(resource), "cannot work out kustomize's name hash for %.*s",
		 STR_ARG(id_describe(diag->arena, &resource->id)));
	if (unknown != resource->root)
		return error_related(diag, node_pos(unknown),
				     "it depends on how the build fills, empties or copies this");
	return error_hint(
		diag, "for this kind it covers the YAML's layout, which a merge key, tag, List or "
		      "plugin can hide; docs/compatibility.md lists the cases");
}

static bool encode_resource(struct transform *transform, const struct resource *resource,
			    struct buf *json)
{
	struct diag *diag = transform->step->diag;
	const struct node *root = resource->root;

	if (!resource_is_hashed_whole(resource))
		return encode_data(json, diag, root, str_is(resource->id.gvk.kind, "Secret"));

	const struct node *unknown = has_hash_layout(root) ? hash_layout_find_unknown(root) : root;

	if (!resource->hash_layout)
		*transform->lacks_hash_layout = true;
	if (unknown)
		return refuse_hash(diag, resource, unknown);
	hash_layout_dump(json, resource->hash_layout, root);
	return true;
}

static bool add_suffix(struct transform *transform, struct resource *resource, struct buf *json)
{
	struct step *step = transform->step;

	json->len = 0;
	if (!encode_resource(transform, resource, json) || !resource_push_history(step, resource))
		return false;

	struct located name = {with_suffix(step->arena, resource->id.name, buf_str(json)),
			       resource_pos(resource)};

	return metadata_set_text(step, resource->root, STR("name"), name);
}

bool transform_hash(struct transform *transform)
{
	struct buf json = {0};
	bool ok = true;

	ARRAY_EACH(resource, transform->set) {
		if (!ok || !((*resource)->state.flags & RESOURCE_NEEDS_HASH))
			continue;
		ok = add_suffix(transform, *resource, &json);
		resource_set_update(transform->step, transform->set, *resource);
	}
	buf_release(&json);
	return ok;
}

bool builtin_keeps_hash_layout(enum builtin_kind kind)
{
	static const bool known[BUILTIN_LAST + 1] = {
		[BUILTIN_ANNOTATIONS] = true,	 [BUILTIN_HASH] = true,
		[BUILTIN_IMAGE] = true,		 [BUILTIN_LABELS] = true,
		[BUILTIN_NAMESPACE] = true,	 [BUILTIN_PATCH] = true,
		[BUILTIN_PATCH_JSON6902] = true, [BUILTIN_PATCH_STRATEGIC_MERGE] = true,
		[BUILTIN_PREFIX] = true,	 [BUILTIN_PREFIX_SUFFIX] = true,
		[BUILTIN_REPLACEMENT] = true,	 [BUILTIN_REPLICAS] = true,
		[BUILTIN_SUFFIX] = true,	 [BUILTIN_VALUE_ADD] = true,
	};

	return known[kind];
}
