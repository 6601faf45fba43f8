/* Configurations with `apiVersion: builtin`, and the other settings files that a build reads. */
#ifndef KUSTC_KUSTOMIZE_CONFIG_BUILTIN_H
#define KUSTC_KUSTOMIZE_CONFIG_BUILTIN_H

#include "base/diag/diag.h"
#include "kustomize/config/helm_settings.h"
#include "kustomize/config/settings.h"

enum builtin_kind {
	BUILTIN_CONFIG_MAP,
	BUILTIN_SECRET,
	BUILTIN_HELM,
	BUILTIN_IAM_POLICY,
	BUILTIN_LAST_GENERATOR = BUILTIN_IAM_POLICY,
	BUILTIN_ANNOTATIONS,
	BUILTIN_HASH,
	BUILTIN_IMAGE,
	BUILTIN_LABELS,
	BUILTIN_NAMESPACE,
	BUILTIN_PATCH,
	BUILTIN_PATCH_JSON6902,
	BUILTIN_PATCH_STRATEGIC_MERGE,
	BUILTIN_PREFIX,
	BUILTIN_PREFIX_SUFFIX,
	BUILTIN_REPLACEMENT,
	BUILTIN_REPLICAS,
	BUILTIN_SUFFIX,
	BUILTIN_VALUE_ADD,
	BUILTIN_LAST = BUILTIN_VALUE_ADD,
};

struct iam_policy_settings {
	struct located cloud, service_name, service_namespace, account_name, project_id;
};

struct namespace_settings {
	struct located namespace, set_role_binding_subjects;
	bool unset_only;
};

/* One generator or transformer. `kind` says which member of the union is in use. */
struct builtin {
	enum builtin_kind kind;
	struct pos pos;
	struct field_specs field_specs;
	union {
		struct generator_settings generator; /* name and namespace default to metadata's */
		struct {
			struct helm_globals globals;
			struct helm_chart chart;
		} helm;
		struct iam_policy_settings iam_policy;
		struct pairs pairs; /* labels or annotations */
		struct image_settings image;
		struct namespace_settings namespace;
		struct patch_settings patch; /* the field `jsonOp` goes to `patch.patch` */
		struct {
			struct located_list paths;
			struct located patches;
		} strategic_merge;
		struct {
			struct located prefix, suffix;
		} affix;
		struct replacements replacements;
		struct replica_settings replicas;
		struct {
			struct located value, target_file_path;
			struct value_add_targets targets;
		} value_add;
	};
};

/* The plugin's kind as a configuration spells it: "LabelTransformer". */
struct str builtin_kind_name(enum builtin_kind kind);

/* The next functions allocate in `arena`. Only spec_tables_read refuses unknown fields. */

/* `root` is a resource whose apiVersion is `builtin`; it is left as it is. */
bool builtin_decode(struct arena *arena, struct diag *diag, const struct node *root,
		    struct builtin *builtin);

/* Reads a file listed under `configurations`, and keeps its specs in the order written. */
bool spec_tables_read(struct arena *arena, struct diag *diag, const struct source *source,
		      struct spec_tables *tables);

/* Appends what a file holds, which is one replacement or a list of them. */
bool replacements_read(struct arena *arena, struct diag *diag, const struct source *source,
		       struct replacements *replacements);

/* Appends the targets in a `targetFilePath` file. */
bool value_add_targets_read(struct arena *arena, struct diag *diag, const struct source *source,
			    struct value_add_targets *targets);

#endif
