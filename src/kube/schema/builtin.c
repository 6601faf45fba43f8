#include "kube/schema/builtin.h"

#include <stdlib.h>

static int compare_type(const void *key, const void *row)
{
	const struct schema_type_name *name = key;
	const struct builtin_type *type = row;
	int order = str_compare(name->kind, builtin_name_at(type->kind));

	return order ? order : str_compare(name->api_version, builtin_name_at(type->api_version));
}

const struct builtin_type *builtin_find_type(enum builtin_id id, struct schema_type_name name)
{
	struct builtin_span rows = builtin_schemas[id].types;

	return bsearch(&name, builtin_types + rows.offset, rows.len, sizeof(*builtin_types),
		       compare_type);
}

static int compare_definition(const void *key, const void *row)
{
	const struct str *name = key;
	const struct builtin_definition *definition = row;

	return str_compare(*name, builtin_bytes_at(definition->name));
}

const struct builtin_definition *builtin_find_definition(enum builtin_id id, struct str name)
{
	struct builtin_span rows = builtin_schemas[id].definitions;

	return bsearch(&name, builtin_definitions + rows.offset, rows.len,
		       sizeof(*builtin_definitions), compare_definition);
}

size_t schemas_version_count(void)
{
	return BUILTIN_NEWEST + 1;
}

struct str schemas_version_name(size_t version)
{
	return builtin_name_at(builtin_schemas[version].name);
}
