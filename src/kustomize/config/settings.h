/*
 * The settings of each generator and transformer, whether a kustomization gave them or the
 * configuration of a built-in plugin. They live in an arena and never change once decoded.
 * A pointer is NULL where its field was absent or null, and so is the `items` of a list;
 * a list written as [] has `items` but no count.
 */
#ifndef KUSTC_KUSTOMIZE_CONFIG_SETTINGS_H
#define KUSTC_KUSTOMIZE_CONFIG_SETTINGS_H

#include "kube/resource/field_spec.h"
#include "kube/resource/selector.h"
#include "yaml/unmarshal/field_table.h"
#include "yaml/unmarshal/pairs.h"

struct object_metadata {
	struct located name, namespace;
	struct pairs labels, annotations;
};

struct generator_options {
	struct pairs labels, annotations;
	bool disable_name_suffix_hash, immutable;
};

/* A ConfigMap or a Secret. */
struct generator_settings {
	struct pos pos;
	struct located name, namespace, behavior, type;
	struct located_list literals, files, envs;
	struct located env; /* the old spelling: a kustomization's is moved to `envs` */
	struct generator_options *options;
};

struct generator_list {
	ARRAY_MEMBERS(struct generator_settings);
};

struct label_settings {
	struct pos pos;
	struct pairs pairs;
	bool include_selectors, include_templates;
	struct field_specs fields;
};

struct patch_options {
	bool allow_name_change, allow_kind_change;
};

struct patch_settings {
	struct pos pos;
	struct located path, patch;
	struct selector *target;
	struct patch_options *options;
};

struct image_settings {
	struct pos pos;
	struct located name, new_name, new_tag, tag_suffix, digest;
};

struct replica_settings {
	struct pos pos;
	struct located name;
	int64_t count;
};

struct field_options {
	struct located delimiter, encoding;
	int64_t index;
	bool create;
};

struct replacement_source {
	struct pos pos;
	struct located group, version, kind, name, namespace; /* these are not patterns */
	struct located field_path;
	struct field_options *options;
};

struct replacement_target {
	struct pos pos;
	struct selector *select;
	ARRAY_OF(struct selector) reject;
	struct located_list field_paths;
	struct field_options *options;
};

struct replacement {
	struct pos pos;
	struct located path; /* a file of replacements, in place of the rest */
	struct replacement_source *source;
	struct located *source_value;
	ARRAY_OF(struct replacement_target) targets;
};

struct replacements {
	ARRAY_MEMBERS(struct replacement);
};

struct var_object {
	struct located api_version, group, version, kind, name, namespace;
};

struct var_field {
	struct located field_path;
};

struct var_settings {
	struct pos pos;
	struct located name;
	struct var_object object;
	struct var_field field;
};

struct legacy_sort_options {
	struct located_list order_first, order_last;
};

struct sort_options {
	struct pos pos;
	struct located order;
	struct legacy_sort_options *legacy;
};

struct value_add_target {
	struct pos pos;
	struct selector *selector;
	struct located field_path;
	int64_t file_path_position;
};

struct value_add_targets {
	ARRAY_MEMBERS(struct value_add_target);
};

extern const struct field_table field_spec_table, reference_rule_table, selector_table;
extern const struct field_table metadata_table, generator_options_table, config_map_table,
	secret_table;
extern const struct field_table label_table, patch_table, image_table, replica_table, var_table;
extern const struct field_table patch_options_table, sort_options_table, value_add_target_table;
extern const struct field_table replacement_table; /* a replacement in a file of its own */
extern const struct field_table replacement_entry_table; /* a replacement, or a `path` to some */

#endif
