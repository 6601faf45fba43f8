/*
 * embed FILE... prints the C source of the tables that src/kube/schema/builtin.h declares, with one
 * built-in schema for each file. It runs during the build and is no part of kustc.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/core/buf.h"
#include "base/core/path.h"
#include "kube/schema/builtin.h"
#include "kube/schema/compile.h"

struct tables {
	struct arena arena;
	struct buf schemas, types, definitions; /* rows, as C source */
	size_t type_count, definition_count;
	struct buf names, bytes;
	struct map name_offsets;
};

static bool read_file(struct arena *arena, const char *path, struct str *text)
{
	FILE *file = fopen(path, "rb");
	struct buf bytes = {0};

	if (!file)
		return false;
	while (!feof(file) && !ferror(file)) {
		char *room = buf_reserve(&bytes, BUFSIZ);

		bytes.len += fread(room, 1, BUFSIZ, file);
	}
	*text = buf_finish(&bytes, arena);

	bool ok = !ferror(file);

	return fclose(file) == 0 && ok;
}

/* Compiles a file and fills `layer` from the result. Compiling a compiled file changes nothing. */
static bool read_compiled(struct layer *layer, const char *path)
{
	struct diag diag = {.arena = layer->arena};
	struct layer original = {.arena = layer->arena};
	struct source *file = source_new(layer->arena, str_from(path), STR(""));
	struct layer_list layers = {0};

	if (!read_file(layer->arena, path, &file->text)) {
		perror(path);
		return false;
	}
	ARRAY_PUSH(layer->arena, &layers, &original);
	if (layer_read(&original, &diag, file) &&
	    layer_read(layer, &diag,
		       source_new(layer->arena, file->path, compile_layers(layer->arena, &layers))))
		return true;
	(void)fprintf(stderr, "%s: %.*s\n", path, STR_ARG(diag_first_error(&diag)->message));
	return false;
}

static void add_span(struct buf *row, size_t offset, size_t len)
{
	buf_printf(row, "{%zu, %zu}, ", offset, len);
}

static void add_name(struct tables *tables, struct buf *row, struct str name)
{
	size_t *offset = map_get(&tables->name_offsets, name);

	if (!offset) {
		offset = arena_copy(&tables->arena, &tables->names.len, sizeof(*offset));
		map_put(&tables->arena, &tables->name_offsets, name, offset);
		buf_add(&tables->names, name);
	}
	add_span(row, *offset, name.len);
}

/* Adds the span of `part`, a slice of `layer->text`. That text is appended to the bytes next. */
static void add_part(const struct tables *tables, struct buf *row, const struct layer *layer,
		     struct str part)
{
	add_span(row, part.len ? tables->bytes.len + (size_t)(part.ptr - layer->text.ptr) : 0,
		 part.len);
}

static int by_kind(const void *left, const void *right)
{
	const struct layer_type *const *a = left, *const *b = right;
	int order = str_compare((*a)->name.kind, (*b)->name.kind);

	return order ? order : str_compare((*a)->name.api_version, (*b)->name.api_version);
}

static void add_types(struct tables *tables, struct layer *layer)
{
	struct buf *rows = &tables->types;

	qsort(layer->types.items, layer->types.count, sizeof(struct layer_type *), by_kind);
	ARRAY_EACH(each, &layer->types) {
		const struct layer_type *type = *each;

		buf_add(rows, STR("\t{"));
		add_name(tables, rows, type->name.api_version);
		add_name(tables, rows, type->name.kind);
		add_part(tables, rows, layer,
			 type->latest ? type->latest->definition->name : STR(""));
		buf_printf(rows, "%d}, /* %.*s %.*s */\n", (int)type->scope,
			   STR_ARG(type->name.api_version), STR_ARG(type->name.kind));
	}
	tables->type_count += layer->types.count;
}

/* compile_layers has sorted the definitions by name already. */
static void add_definitions(struct tables *tables, const struct layer *layer)
{
	struct buf *rows = &tables->definitions;

	ARRAY_EACH(each, &layer->definitions) {
		buf_add(rows, STR("\t{"));
		add_part(tables, rows, layer, (*each)->name);
		add_part(tables, rows, layer, (*each)->encoded);
		buf_printf(rows, "}, /* %.*s */\n", STR_ARG((*each)->name));
	}
	tables->definition_count += layer->definitions.count;
}

static bool add_schema(struct tables *tables, const char *path)
{
	struct layer layer = {.arena = &tables->arena};
	struct buf *row = &tables->schemas;
	struct str name = path_base(str_from(path));

	if (!read_compiled(&layer, path))
		return false;
	str_strip_suffix(&name, path_extension(name));
	buf_add(row, STR("\t{"));
	add_name(tables, row, name);
	add_part(tables, row, &layer, layer.text);
	add_span(row, tables->definition_count, layer.definitions.count);
	add_span(row, tables->type_count, layer.types.count);
	buf_add(row, STR("},\n"));
	add_types(tables, &layer);
	add_definitions(tables, &layer);
	buf_add(&tables->bytes, layer.text);
	return true;
}

static void print_rows(const char *declaration, const struct buf *rows)
{
	printf("\nconst %s[] = {\n%.*s};\n", declaration, STR_ARG(buf_str(rows)));
}

/* Prints the bytes as one string literal, which compiles far faster than a list of numbers. */
static void print_bytes(const char *name, const struct buf *bytes)
{
	enum { BYTES_PER_LINE = 64 };

	printf("\nconst char %s[] = \"", name);
	for (size_t i = 0; i < bytes->len; i++) {
		unsigned char byte = (unsigned char)bytes->ptr[i];

		if (i % BYTES_PER_LINE == 0)
			printf("\"\n\t\"");
		if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
			printf("\\%03o", byte);
		else
			putchar(byte);
	}
	puts("\";");
}

static bool print_tables(const struct tables *tables)
{
	puts("/* Made by schema/embed.c. */\n#include \"kube/schema/builtin.h\"");
	print_rows("struct builtin_schema builtin_schemas", &tables->schemas);
	print_rows("struct builtin_type builtin_types", &tables->types);
	print_rows("struct builtin_definition builtin_definitions", &tables->definitions);
	print_bytes("builtin_names", &tables->names);
	print_bytes("builtin_bytes", &tables->bytes);
	return fflush(stdout) == 0 && !ferror(stdout);
}

int main(int argc, char **argv)
{
	struct tables tables = {0};
	bool ok = argc - 1 == BUILTIN_COUNT;

	if (!ok)
		(void)fprintf(stderr, "usage: embed FILE..., one file for each enum builtin_id\n");
	for (int i = 1; ok && i < argc; i++)
		ok = add_schema(&tables, argv[i]);
	ok = ok && print_tables(&tables);
	buf_release(&tables.schemas);
	buf_release(&tables.types);
	buf_release(&tables.definitions);
	buf_release(&tables.names);
	buf_release(&tables.bytes);
	arena_release(&tables.arena);
	return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
