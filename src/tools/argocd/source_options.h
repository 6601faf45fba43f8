/* The blocks of a source that say how to render it, with the overrides found in its folder. */
#ifndef KUSTC_TOOLS_ARGOCD_SOURCE_OPTIONS_H
#define KUSTC_TOOLS_ARGOCD_SOURCE_OPTIONS_H

#include "kustomize/config/settings.h"
#include "tools/argocd/argocd_root.h"

struct kustomize_options {
	struct located name_prefix, name_suffix, namespace;
	struct located_list images, components;
	ARRAY_OF(const struct node *) replicas; /* trees, as a count is a number or a string */
	struct pairs labels, annotations;
	ARRAY_OF(struct patch_settings) patches;
	bool forces_labels, labels_skip_selectors, labels_include_templates;
	bool forces_annotations, expands_annotations;
	bool ignores_missing_components;
	struct str kube_version;
	struct str_list api_versions;
};

struct directory_options {
	bool recurses, takes_any_extension;
	struct located include, exclude;
};

enum source_type {
	SOURCE_UNSTATED, /* the files of the folder decide */
	SOURCE_KUSTOMIZE,
	SOURCE_HELM,
	SOURCE_DIRECTORY,
	SOURCE_PLUGIN,
};

struct source_options {
	enum source_type type;
	struct kustomize_options kustomize;
	struct directory_options directory;
};

/* `loader` is that of the source's folder. The result lives in the context's arena. */
bool source_options_read(struct load_context *context, const struct loader *loader,
			 const struct argocd_request *request, struct source_options *options);

#endif
