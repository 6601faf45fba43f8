/* Field specs as a file for `configurations`, with a line for each. */
#include "base/core/ascii.h"
#include "tools/openapi/configurations.h"
#include "yaml/tree/scalar.h"
#include "yaml/write/print.h"

static const char *const table_names[SPEC_TABLE_COUNT] = {
	[SPECS_NAME_PREFIX] = "namePrefix",
	[SPECS_NAME_SUFFIX] = "nameSuffix",
	[SPECS_NAMESPACE] = "namespace",
	[SPECS_COMMON_LABELS] = "commonLabels",
	[SPECS_LABELS] = "labels",
	[SPECS_TEMPLATE_LABELS] = "templateLabels",
	[SPECS_COMMON_ANNOTATIONS] = "commonAnnotations",
	[SPECS_VAR_REFERENCE] = "varReference",
	[SPECS_IMAGES] = "images",
	[SPECS_REPLICAS] = "replicas",
};

static bool needs_quotes(struct str text)
{
	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];

		if (!ascii_is_alphanumeric(c) && (!i || (c != '.' && c != '-' && c != '/')))
			return true;
	}
	return scalar_resolve_setting(text) != TAG_STR;
}

static void add_member(struct buf *out, const char *name, struct str text, const char *separator)
{
	if (!text.len)
		return;
	buf_printf(out, "%s: ", name);
	if (needs_quotes(text))
		json_print_string(out, text);
	else
		buf_add(out, text);
	buf_add(out, str_from(separator));
}

static void add_type(struct buf *out, const struct gvk *type, const char *separator)
{
	add_member(out, "group", type->group, separator);
	add_member(out, "version", type->version, separator);
	add_member(out, "kind", type->kind, separator);
}

static void add_specs(struct buf *out, const struct field_specs *specs, const char *indent)
{
	ARRAY_EACH(spec, specs) {
		buf_printf(out, "%s- {", indent);
		add_type(out, &spec->gvk, ", ");
		add_member(out, "path", spec->path, spec->create ? ", create: true}\n" : "}\n");
	}
}

struct str configurations_print(struct arena *arena, const struct spec_tables *tables)
{
	struct buf out = {0};

	ARRAY_EACH(rule, &tables->references) {
		if (!rule->referrers.count)
			continue;
		buf_add(&out, out.len ? STR("- ") : STR("nameReference:\n- "));
		add_type(&out, &rule->target, "\n  ");
		buf_add(&out, STR("fieldSpecs:\n"));
		add_specs(&out, &rule->referrers, "  ");
	}
	for (enum spec_table table = 0; table < SPEC_TABLE_COUNT; table++) {
		if (tables->specs[table].count)
			buf_printf(&out, "%s:\n", table_names[table]);
		add_specs(&out, &tables->specs[table], "");
	}
	return buf_finish(&out, arena);
}
