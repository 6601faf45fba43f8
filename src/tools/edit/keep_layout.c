#include "tools/edit/keep_layout.h"

#include "base/core/map.h"
#include "base/core/utf8.h"
#include "tools/edit/encode.h"
#include "tools/edit/lost_comments.h"
#include "yaml/read/encoding.h"
#include "yaml/splice/text_lines.h"
#include "yaml/splice/text_update.h"

/* How many of `resources` come before the first that the file has under `bases`. */
static size_t count_before_bases(const struct located_list *resources,
				 const struct kustomization *written)
{
	size_t count = 0;

	if (!written->bases.count)
		return resources->count;

	/* Entries are only removed or appended, so those of `resources` are still in front. */
	ARRAY_EACH(old, &written->resources)
		count +=
			count < resources->count && str_eq(resources->items[count].text, old->text);
	return count;
}

static void restore_bases(struct kustomization *wanted, const struct kustomization *written)
{
	size_t count = count_before_bases(&wanted->resources, written);

	if (count == wanted->resources.count)
		return;
	wanted->bases = (struct located_list){wanted->resources.items + count,
					      wanted->resources.count - count};
	wanted->resources.count = count;
}

static void restore_image_tags(struct arena *arena, struct kustomization *wanted,
			       const struct kustomization *written)
{
	struct map names = {0};
	size_t count = 0;

	if (!written->image_tags.count)
		return;
	ARRAY_EACH(image, &written->images)
		map_put(arena, &names, image->name.text, image);
	while (count < wanted->images.count &&
	       (count < written->images.count ||
		map_get(&names, wanted->images.items[count].name.text)))
		count++;
	wanted->image_tags.items = wanted->images.items + count;
	wanted->image_tags.count = wanted->images.count - count;
	wanted->images.count = count;
}

/* A generator's `env` counts as its last file, so it can stay until another is added. */
static void restore_env(struct arena *arena, struct generator_list *wanted,
			const struct generator_list *written)
{
	struct map by_offset = {0};

	ARRAY_EACH(old, written)
		if (old->env.text.len)
			map_put(arena, &by_offset, str_format(arena, "%u", old->env.pos.offset),
				old);
	wanted->items = arena_copy(arena, wanted->items, wanted->count * sizeof(*wanted->items));
	ARRAY_EACH(generator, wanted) {
		struct located_list *envs = &generator->envs;

		if (envs->count &&
		    map_get(&by_offset,
			    str_format(arena, "%u", envs->items[envs->count - 1].pos.offset)))
			generator->env = envs->items[--envs->count];
	}
}

/* Undoes kustomization_complete, so that the file gets no header and keeps its old spellings. */
static struct kustomization spelt_as_written(struct arena *arena,
					     const struct kustomization *edited,
					     const struct kustomization *written)
{
	struct kustomization wanted = *edited;

	wanted.api_version = written->api_version;
	wanted.kind = written->kind;
	wanted.helm_globals = written->helm_globals;
	wanted.helm_charts = written->helm_charts;
	wanted.legacy_helm_charts = written->legacy_helm_charts;
	restore_bases(&wanted, written);
	restore_image_tags(arena, &wanted, written);
	restore_env(arena, &wanted.config_map_generator, &written->config_map_generator);
	restore_env(arena, &wanted.secret_generator, &written->secret_generator);
	return wanted;
}

static bool decodes_to(struct arena *arena, struct str text, const struct kustomization *edited)
{
	struct diag ignored = {.arena = arena};
	struct kustomization *again =
		kustomization_decode(arena, &ignored, source_new(arena, STR(""), text));

	if (!again)
		return false;
	kustomization_complete(arena, again);
	return node_equal(encode_kustomization(arena, again), encode_kustomization(arena, edited));
}

static void add_utf16_unit(struct buf *out, uint32_t unit, bool is_big_endian)
{
	buf_add_char(out, (char)(is_big_endian ? unit >> 8 : unit));
	buf_add_char(out, (char)(is_big_endian ? unit : unit >> 8));
}

static struct str encoded_like(struct arena *arena, struct str text, struct str original)
{
	if (!text_is_utf16(original))
		return str_starts_with(original, STR(UTF8_BOM))
			       ? str_concat(arena, STR(UTF8_BOM), text)
			       : text;

	bool is_big_endian = original.ptr[0] == '\xFE';
	struct buf out = {0};
	uint32_t code;

	buf_add(&out, str_slice(original, 0, 2));
	while (text.len) {
		text = str_skip(text, utf8_decode_leniently(text, &code));
		if (code > 0xFFFF) {
			add_utf16_unit(&out, 0xD800 + ((code - 0x10000) >> 10), is_big_endian);
			code = 0xDC00 + (code & 0x3FF);
		}
		add_utf16_unit(&out, code, is_big_endian);
	}
	return buf_finish(&out, arena);
}

/* The last line is given a line break while the text is changed, so that all lines are alike. */
static struct str missing_line_break(struct str text)
{
	if (!text.len || is_line_break(text.ptr[text.len - 1]))
		return STR("");
	return str_or(line_break_after(text, 0), STR("\n"));
}

static bool refuse(struct diag *diag, const struct source *source)
{
	error_at(diag, (struct pos){source}, "this change cannot be made with the layout kept");
	return error_hint(diag,
			  "look for a field that is given twice, or pass --keep-layout=false");
}

bool keep_layout_print(struct diag *diag, const struct kustomization *edited, struct str *text)
{
	struct arena *arena = diag->arena;
	struct diag reported_before = diag_tentative(diag);
	const struct source *source = source_decoded(arena, &reported_before, edited->source);
	const struct kustomization *written = kustomization_decode(arena, &reported_before, source);
	struct kustomization wanted = spelt_as_written(arena, edited, written);
	struct str added_break = missing_line_break(source->text);
	struct spans spans;
	struct splicer splicer = {arena, str_concat(arena, source->text, added_break), &spans};

	if (!spans_read(arena, splicer.text, &spans))
		return refuse(diag, source);
	text_update(&splicer, encode_kustomization(arena, written),
		    encode_kustomization(arena, &wanted));

	struct str whole = splice_apply(&splicer);

	/* The added line break stays only if a block scalar now needs it. */
	*text = whole;
	if (!added_break.len || !str_strip_suffix(text, added_break) ||
	    !decodes_to(arena, *text, edited)) {
		*text = whole;
		if (!decodes_to(arena, whole, edited))
			return refuse(diag, source);
	}
	ARRAY_EACH(comment, &spans.comments)
		if (splice_removed(&splicer, comment->start))
			warn_of_lost_comment(diag, source, comment->start);
	*text = encoded_like(arena, *text, edited->source->text);
	return true;
}
