/* A kustomization file, decoded. See kustomize/config/settings.h for the conventions. */
#ifndef KUSTC_KUSTOMIZE_CONFIG_KUSTOMIZATION_H
#define KUSTC_KUSTOMIZE_CONFIG_KUSTOMIZATION_H

#include "base/diag/diag.h"
#include "kustomize/config/helm_settings.h"
#include "kustomize/config/settings.h"

struct kustomization {
	const struct source *source;
	bool is_component;
	struct located api_version, kind; /* filled in if absent */
	struct object_metadata *metadata;
	struct located_list resources; /* the entries of `bases` are appended */
	struct located_list components, crds, configurations;
	struct located_list generators, transformers, validators, build_metadata;
	struct pairs openapi;
	struct located namespace, name_prefix, name_suffix;
	struct pairs common_labels, common_annotations;
	ARRAY_OF(struct label_settings) labels;
	struct located_list patches_strategic_merge;
	ARRAY_OF(struct patch_settings) patches, patches_json6902;
	ARRAY_OF(struct image_settings) images; /* the entries of `imageTags` are appended */
	ARRAY_OF(struct replica_settings) replicas;
	struct replacements replacements;
	ARRAY_OF(struct var_settings) vars;
	struct sort_options *sort_options;
	struct generator_list config_map_generator, secret_generator;
	struct generator_options *generator_options;
	struct helm_globals *helm_globals;
	ARRAY_OF(struct helm_chart) helm_charts; /* `legacy_helm_charts` are appended */

	/* The old spellings, which are empty once their entries have been moved. */
	struct located_list bases;
	ARRAY_OF(struct image_settings) image_tags;
	ARRAY_OF(struct legacy_helm_chart) legacy_helm_charts;
};

/*
 * Refuses unknown fields, wrong types, a wrong kind or apiVersion and an empty file. Warns of
 * deprecated fields and repeated keys. The result lives in `arena`; NULL after an error.
 */
const struct kustomization *kustomization_read(struct arena *arena, struct diag *diag,
					       const struct source *source);

/* Decodes only what the file says, for rewriting it. It may be empty or have a wrong kind. */
struct kustomization *kustomization_decode(struct arena *arena, struct diag *diag,
					   const struct source *source);

/* Fills in the kind and apiVersion and moves the old spellings, as kustomization_read does. */
void kustomization_complete(struct arena *arena, struct kustomization *kustomization);

/* Refuses a wrong kind or apiVersion and an empty kustomization, as kustomization_read does. */
bool kustomization_check(struct diag *diag, const struct kustomization *kustomization);

extern const struct field_table kustomization_table;

#endif
