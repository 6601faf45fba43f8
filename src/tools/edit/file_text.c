/* Upstream: kustomize/commands/internal/kustfile, which reads the old text line by line. */
#include "tools/edit/file_text.h"

#include "base/core/memory.h"
#include "tools/edit/encode.h"
#include "yaml/write/print.h"

/* The order of fields that the old text did not have. */
static const char *const field_order[] = {
	"apiVersion",
	"kind",
	"metadata",
	"sortOptions",
	"resources",
	"bases",
	"namePrefix",
	"nameSuffix",
	"namespace",
	"crds",
	"commonLabels",
	"labels",
	"commonAnnotations",
	"patchesStrategicMerge",
	"patchesJson6902",
	"patches",
	"configMapGenerator",
	"secretGenerator",
	"helmCharts",
	"helmChartInflationGenerator",
	"helmGlobals",
	"generatorOptions",
	"vars",
	"images",
	"replacements",
	"replicas",
	"configurations",
	"generators",
	"transformers",
	"validators",
	"components",
	"openapi",
	"buildMetadata",
};

enum { FIELD_COUNT = COUNT_OF(field_order), NO_FIELD = FIELD_COUNT };

struct file_text {
	struct buf *out;
	struct diag *diag;
	const struct node *fields;
	bool written[FIELD_COUNT];
};

static bool is_comment_or_blank(struct str line)
{
	while (str_strip_prefix(&line, STR(" ")))
		continue;
	return !line.len || line.ptr[0] == '#';
}

static size_t field_started_by(struct str line)
{
	struct str name, rest;

	if (str_cut(line, ':', &name, &rest))
		for (size_t i = 0; i < FIELD_COUNT; i++)
			if (str_eq_ignoring_case(name, str_from(field_order[i])))
				return i;
	return NO_FIELD;
}

static bool write_field(struct file_text *file, size_t index)
{
	if (index == NO_FIELD)
		return true;

	struct field *field = node_find(file->fields, str_from(field_order[index]));
	struct node *alone = node_new(file->diag->arena, NODE_MAP, NO_POS);

	file->written[index] = true;
	if (!field)
		return true;
	node_add_field(file->diag->arena, alone, &field->key, field->value);
	return yaml_print_decoded(file->out, file->diag, alone);
}

/*
 * A field is written only when the next one starts, so the comments within it come out above it.
 * Comments after the last value are lost, and a last line with no line feed is not seen.
 */
static bool write_old_fields(struct file_text *file, struct str text, struct buf *comments)
{
	size_t current = NO_FIELD;
	struct str line;

	while (str_cut(text, '\n', &line, &text)) {
		if (is_comment_or_blank(line)) {
			buf_add(comments, line);
			buf_add_char(comments, '\n');
			continue;
		}

		size_t next = field_started_by(line);

		if (next != NO_FIELD) {
			if (!write_field(file, current))
				return false;
			current = next;
		}
		if (current != NO_FIELD) {
			buf_add(file->out, buf_str(comments));
			comments->len = 0;
		}
	}
	return write_field(file, current);
}

bool file_text_print(struct buf *out, struct diag *diag, const struct kustomization *kustomization)
{
	struct file_text file = {out, diag, encode_kustomization(diag->arena, kustomization)};
	struct buf comments = {0};
	bool written = write_old_fields(&file, kustomization->source->text, &comments);

	buf_release(&comments);
	for (size_t i = 0; written && i < FIELD_COUNT; i++)
		written = file.written[i] || write_field(&file, i);
	return written;
}

bool file_text_means(const struct diag *diag, const struct source *file,
		     const struct kustomization *kustomization)
{
	struct diag ignored = diag_tentative(diag);
	const struct kustomization *read = kustomization_decode(diag->arena, &ignored, file);
	struct buf meant = {0}, written = {0};
	bool same = read && print_kustomization(&meant, &ignored, kustomization) &&
		    print_kustomization(&written, &ignored, read) &&
		    str_eq(buf_str(&meant), buf_str(&written));

	buf_release(&meant);
	buf_release(&written);
	return same;
}
