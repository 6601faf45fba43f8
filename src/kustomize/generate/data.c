/* ConfigMaps and Secrets. Upstream: api/internal/generators, kyaml/yaml/datamap.go. */
#include "base/core/utf8.h"
#include "base/text/base64.h"
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kustomize/generate/key_values.h"
#include "yaml/read/read.h"

static void set_string(struct step *step, struct node *map, struct str key, struct located value)
{
	node_set_field(step, map, key, node_make_string(step, value));
}

/*
 * In a Secret's env file, a line of a wrapped base64 value reads as a key with nothing but padding
 * after it, so the message does not quote such a key.
 */
static void refuse_repeated_key(struct diag *diag, struct pair pair)
{
	const struct source *file = pair.key.pos.source;

	if (file && file->secret && (!pair.value.text.len || str_is(pair.value.text, "=")))
		error_at(diag, pair.key.pos, "this generator has this key twice");
	else
		error_at(diag, pair.key.pos, "this generator has the key `%.*s` twice",
			 STR_ARG(pair.key.text));
}

static bool add_entry(struct step *step, struct node *root, bool is_secret, struct pair pair)
{
	const struct field *earlier = node_find(node_get(root, STR("data")), pair.key.text);
	bool is_binary = !is_secret && !utf8_is_valid(pair.value.text);

	if (!earlier)
		earlier = node_find(node_get(root, STR("binaryData")), pair.key.text);
	if (earlier) {
		refuse_repeated_key(step->diag, pair);
		return error_related(step->diag, node_pos(&earlier->key), "it is first given here");
	}
	if (is_secret || is_binary)
		pair.value.text = base64_encode_lines(step->arena, pair.value.text);

	struct node *map = node_ensure_field(step, root,
					     is_binary ? STR("binaryData") : STR("data"), NODE_MAP);
	struct node key = node_scalar(pair.key.text, TAG_NONE, pair.key.pos);
	struct node *value = node_make_string(step, pair.value);

	node_quote_if_needed(value);
	node_add_field(step->arena, map, &key, value);
	return true;
}

/* Adds labels or annotations. A key that is already set keeps its value. */
static void add_pairs(struct step *step, struct node *metadata, struct str field,
		      const struct pairs *pairs)
{
	ARRAY_EACH(pair, pairs) {
		struct node *map = node_ensure_field(step, metadata, field, NODE_MAP);
		struct node *value = node_make_string(step, pair->value);

		value->style = STYLE_SINGLE;
		if (!node_get(map, pair->key.text))
			node_set_field(step, map, pair->key.text, value);
	}
}

/* Returns whether the options leave the name hash on. */
static bool apply_options(struct step *step, struct node *root,
			  const struct generator_options *options)
{
	struct node *metadata = node_get(root, STR("metadata"));

	if (!options)
		return true;
	add_pairs(step, metadata, LABELS, &options->labels);
	add_pairs(step, metadata, ANNOTATIONS, &options->annotations);
	if (options->immutable)
		node_set_field(step, root, STR("immutable"),
			       node_make_scalar(step, (struct located){STR("true")}, TAG_BOOL));
	return !options->disable_name_suffix_hash;
}

static struct node *make_root(struct step *step, struct str kind)
{
	struct node *root = node_make(step, NODE_MAP);

	set_string(step, root, STR("apiVersion"), (struct located){STR("v1")});
	set_string(step, root, STR("kind"), (struct located){kind});
	node_ensure_field(step, root, STR("metadata"), NODE_MAP);
	return root;
}

struct resource *generate_config_map_or_secret(struct generation *generation, bool is_secret,
					       const struct generator_settings *settings,
					       const struct generator_options *defaults)
{
	struct step *step = generation->step;
	struct key_values pairs = {0};

	if (!settings->name.text.len) {
		error_at(step->diag, settings->pos, "a generator needs a `name`");
		return NULL;
	}
	if (!key_values_load(generation, is_secret, settings, &pairs))
		return NULL;

	struct node *root = make_root(step, is_secret ? STR("Secret") : STR("ConfigMap"));
	struct node *metadata = node_get(root, STR("metadata"));

	set_string(step, metadata, STR("name"), settings->name);
	if (settings->namespace.text.len)
		set_string(step, metadata, STR("namespace"), settings->namespace);

	if (is_secret) {
		set_string(step, root, STR("type"),
			   settings->type.text.len ? settings->type
						   : (struct located){STR("Opaque")});
		node_ensure_field(step, root, STR("data"), NODE_MAP);
	}
	ARRAY_EACH(pair, &pairs)
		if (!add_entry(step, root, is_secret, *pair))
			return NULL;

	bool hashed = apply_options(step, root, settings->options);

	hashed &= apply_options(step, root, defaults);
	if (!metadata_rebuild(step, root, ANNOTATIONS) || !metadata_ensure_annotations(step, root))
		return NULL;

	struct resource *resource = resource_new(step->arena, generation->schemas, root);

	if (!build_state_absorb(step, resource))
		return NULL;
	resource->state.behavior = behavior_from(settings->behavior.text);
	resource->state.flags |= hashed ? RESOURCE_NEEDS_HASH : 0;
	return resource;
}

/* Upstream pastes each value into YAML text unquoted, so a name `123` is a number. */
static bool paste_value(struct step *step, struct node *map, struct str key, struct located value)
{
	struct diag ignored = diag_tentative(step->diag);
	struct yaml_documents read = {0};
	struct node key_node = node_scalar(key, TAG_STR, step->pos);

	if (!yaml_read_resources(step->arena, &ignored, NULL, source_embedded(step->arena, value),
				 &read) ||
	    read.roots.count != 1 || !node_is_scalar(read.roots.items[0]))
		return error_at(step->diag, value.pos.source ? value.pos : step->pos,
				"`%.*s` cannot be the `%.*s` of a ServiceAccount",
				STR_ARG(value.text), STR_ARG(key));
	node_add_field(step->arena, map, &key_node, node_make_copy(step, read.roots.items[0]));
	return true;
}

struct resource *generate_iam_policy(struct generation *generation,
				     const struct iam_policy_settings *settings)
{
	struct step *step = generation->step;

	if (!str_is(settings->cloud.text, "gke")) {
		error_at(step->diag, step->pos, "the cloud `%.*s` is not supported, only `gke`",
			 STR_ARG(settings->cloud.text));
		return NULL;
	}

	if (!settings->account_name.text.len || !settings->service_name.text.len) {
		error_at(step->diag, step->pos,
			 "`serviceAccount` and `kubernetesService` each need a `name`");
		return NULL;
	}

	struct node *root = make_root(step, STR("ServiceAccount"));
	struct node *metadata = node_get(root, STR("metadata"));
	struct str account = str_format(step->arena, "%.*s@%.*s.iam.gserviceaccount.com",
					STR_ARG(settings->account_name.text),
					STR_ARG(settings->project_id.text));

	if (!paste_value(step, node_ensure_field(step, metadata, ANNOTATIONS, NODE_MAP),
			 STR("iam.gke.io/gcp-service-account"),
			 (struct located){account, settings->account_name.pos}) ||
	    !paste_value(step, metadata, STR("name"), settings->service_name) ||
	    (settings->service_namespace.text.len &&
	     !paste_value(step, metadata, STR("namespace"), settings->service_namespace)))
		return NULL;
	return resource_new(step->arena, generation->schemas, root);
}
