/* A compiled document in JSON. */
#include "kube/schema/compile.h"
#include "yaml/write/print.h"

/* Starts a member of the object that `out` ends in. */
static void add_key(struct buf *out, struct str name)
{
	if (out->len && out->ptr[out->len - 1] != '{')
		buf_add_char(out, ',');
	json_print_string(out, name);
	buf_add_char(out, ':');
}

static void add_string(struct buf *out, const char *name, struct str text)
{
	if (!text.len)
		return;
	add_key(out, str_from(name));
	json_print_string(out, text);
}

static void add_strings(struct buf *out, const char *name, const struct str *texts, size_t count)
{
	add_key(out, str_from(name));
	buf_add_char(out, '[');
	for (size_t i = 0; i < count; i++) {
		if (i)
			buf_add_char(out, ',');
		json_print_string(out, texts[i]);
	}
	buf_add_char(out, ']');
}

static void add_schema(struct buf *out, struct str name, const struct declared_schema *declared)
{
	if (!declared)
		return;
	add_key(out, name);
	declared_schema_print(out, declared);
}

static void add_extensions(struct buf *out, const struct declared_schema *declared)
{
	const struct list_traits *list = declared->list;

	if (list) {
		add_string(out, EXTENSION_STRATEGY, list->strategy);
		add_string(out, EXTENSION_MERGE_KEY, list->merge_key);
		add_string(out, EXTENSION_LIST_TYPE, list->list_type);
	}
	if (list && list->has_map_keys)
		add_strings(out, EXTENSION_MAP_KEYS, list->map_keys.items, list->map_keys.count);
	for (enum schema_mark mark = 0; mark < MARK_COUNT; mark++) {
		if (declared_schema_has_mark(declared, mark)) {
			add_key(out, str_from(schema_mark_names[mark]));
			buf_add(out, STR("true"));
		}
	}
}

/* Prints a schema without its closing brace. Its constraints are such an object already. */
static void open_schema(struct buf *out, const struct declared_schema *declared)
{
	struct str constraints = declared->constraints;

	buf_add(out, str_strip_suffix(&constraints, STR("}")) ? constraints : STR("{"));
	add_string(out, "$ref", declared->ref);
	add_string(out, "type", str_from(schema_type_names[declared->type]));
	add_string(out, "format", declared->format);
	add_extensions(out, declared);
	if (declared->required_count)
		add_strings(out, "required", declared->required, declared->required_count);
	add_schema(out, STR("items"), declared->items);
	add_schema(out, STR("additionalProperties"), declared->other_fields);
	if (!declared->property_count)
		return;
	add_key(out, STR("properties"));
	buf_add_char(out, '{');
	for (size_t i = 0; i < declared->property_count; i++)
		add_schema(out, declared->properties[i].name, declared->properties[i].declared);
	buf_add_char(out, '}');
}

void declared_schema_print(struct buf *out, const struct declared_schema *declared)
{
	open_schema(out, declared);
	buf_add_char(out, '}');
}

static struct str type_text(struct arena *arena, struct schema_type_name name)
{
	struct group_version parts = split_api_version(name.api_version);
	struct buf out = {0};

	buf_add(&out, STR("{\"group\":"));
	json_print_string(&out, parts.group);
	add_string(&out, "version", parts.version);
	add_string(&out, "kind", name.kind);
	buf_add_char(&out, '}');
	return buf_finish(&out, arena);
}

static struct str definition_line(struct arena *arena, const struct definition *definition,
				  const struct declared_schema *declared)
{
	struct str_list types = {0};
	struct buf out = {0};

	add_key(&out, definition->name);
	open_schema(&out, declared);
	for (const struct binding *each = definition->bindings; each;
	     each = each->next_of_definition)
		ARRAY_PUSH(arena, &types, type_text(arena, each->type->name));
	if (types.count) {
		str_list_sort(&types);
		add_key(&out, STR(EXTENSION_TYPES));
		buf_printf(&out, "[%s]", str_join(arena, &types, STR(",")).ptr);
	}
	buf_add_char(&out, '}');
	return buf_finish(&out, arena);
}

static struct str_list definition_lines(struct arena *arena, const struct layer_list *layers)
{
	struct str_list lines = {0};
	struct arena scratch = {0};

	ARRAY_EACH(layer, layers)
		ARRAY_EACH(each, &(*layer)->definitions)
			ARRAY_PUSH(arena, &lines,
				   definition_line(arena, *each,
						   layer_decode(*layer, *each, &scratch)));
	arena_release(&scratch);
	str_list_sort(&lines);
	return lines;
}

static struct str_list path_lines(struct arena *arena, const struct layer_list *layers)
{
	struct scope_paths scopes = list_scope_paths(arena, layers);
	struct str_list lines = {0};
	struct buf out = {0};

	ARRAY_EACH(scope, &scopes) {
		add_key(&out, scope->path);
		buf_printf(&out, "{\"get\":{\"" EXTENSION_TYPES "\":%s}}",
			   type_text(arena, scope->type).ptr);
		ARRAY_PUSH(arena, &lines, buf_finish(&out, arena));
	}
	return lines;
}

static void add_lines(struct buf *out, const char *name, struct str_list lines)
{
	buf_printf(out, ",\n  \"%s\": {", name);
	ARRAY_EACH(line, &lines) {
		buf_add(out, line == lines.items ? STR("\n    ") : STR(",\n    "));
		buf_add(out, *line);
	}
	buf_add(out, STR("\n  }"));
}

struct str compile_layers_json(struct arena *arena, const struct layer_list *layers,
			       const char *title, const char *version)
{
	struct arena lines = {0};
	struct buf out = {0};

	buf_add(&out, STR("{\n  \"swagger\": \"2.0\",\n  \"info\": {"));
	add_string(&out, "title", str_from(title));
	add_string(&out, "version", str_from(version));
	buf_add_char(&out, '}');
	add_lines(&out, "paths", path_lines(&lines, layers));
	add_lines(&out, "definitions", definition_lines(&lines, layers));
	buf_add(&out, STR("\n}\n"));
	arena_release(&lines);
	return buf_finish(&out, arena);
}
