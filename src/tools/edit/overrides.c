/* Upstream: setimage.go and setreplicas.go in kustomize/commands/edit/set. */
#include "tools/edit/overrides.h"

#include "base/core/map.h"
#include "kube/resource/image.h"

struct entries {
	struct map by_name;
	struct str_list names;
	struct str_list old_names; /* in the order of the file, with any repeats */
};

/* Replaces an entry of the same name. */
static void entries_put(struct arena *arena, struct entries *entries, struct str name, void *entry)
{
	void **slot = map_slot(arena, &entries->by_name, name);

	if (!*slot)
		ARRAY_PUSH(arena, &entries->names, name);
	*slot = entry;
}

static bool is_sorted(const struct str_list *names)
{
	for (size_t i = 1; i < names->count; i++)
		if (str_compare(names->items[i - 1], names->items[i]) > 0)
			return false;
	return true;
}

/* Sorts the names, as kustomize does, or else puts the new ones after the old. */
static void entries_order(struct arena *arena, struct entries *entries, bool keeps_order)
{
	struct str_list ordered = {0};
	struct map listed = {0};

	str_list_sort(&entries->names);
	if (!keeps_order || is_sorted(&entries->old_names))
		return;
	ARRAY_EACH(name, &entries->old_names)
		if (map_add_key(arena, &listed, *name))
			ARRAY_PUSH(arena, &ordered, *name);
	ARRAY_EACH(name, &entries->names)
		if (map_add_key(arena, &listed, *name))
			ARRAY_PUSH(arena, &ordered, *name);
	entries->names = ordered;
}

/* A name is a regular expression. Its dots are left out of account, as every registry has some. */
static bool is_pattern(struct str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (str_has_char(STR("*+?|()[]{}^$\\"), name.ptr[i]))
			return true;
	return false;
}

/* Whether two entries could apply to one image, so that their order would show in a build. */
static bool images_overlap(struct arena *arena, const struct entries *entries)
{
	struct map by_repository = {0};

	ARRAY_EACH(name, &entries->names) {
		void **slot = map_slot(arena, &by_repository, image_split(*name).name);

		if (*slot || is_pattern(*name))
			return true;
		*slot = name;
	}
	ARRAY_EACH(name, &entries->names) {
		const struct image_settings *image = map_get(&entries->by_name, *name);
		const void *other = map_get(&by_repository, image_split(image->new_name.text).name);

		if (other && other != name)
			return true;
	}
	return false;
}

static struct image_settings *parse_image(struct editor *editor, struct located argument)
{
	struct image_settings *image = ARENA_NEW(editor->arena, struct image_settings);
	struct str name, replacement;

	if (!str_cut(argument.text, '=', &name, &replacement)) {
		replacement = argument.text;
		name = STR("");
	}

	struct image parts = image_split(replacement);

	if (str_eq(parts.name, argument.text)) {
		error_at(editor->diag, argument.pos, "`%.*s` gives no new name, tag or digest",
			 STR_ARG(argument.text));
		diag_hint(editor->diag,
			  "write NAME:TAG, NAME@DIGEST or NAME=NEW_NAME[:TAG][@DIGEST]");
		return NULL;
	}
	image->pos = argument.pos;
	image->name = (struct located){str_or(name, parts.name), argument.pos};
	image->new_name = (struct located){name.len ? parts.name : STR(""), argument.pos};
	image->new_tag = (struct located){parts.tag, argument.pos};
	image->digest = (struct located){parts.digest, argument.pos};
	return image;
}

static void fill_star(struct image_settings *image, struct located *part, struct located old)
{
	if (!str_is(part->text, "*"))
		return;
	*part = old;
	image->tag_suffix = (struct located){0};
}

static void fill_stars(struct image_settings *image, const struct image_settings *old)
{
	fill_star(image, &image->new_name, old->new_name);
	fill_star(image, &image->new_tag, old->new_tag);
	fill_star(image, &image->digest, old->digest);
}

bool edit_set_images(struct editor *editor, const struct located_list *arguments)
{
	struct kustomization *kustomization = editor->kustomization;
	struct entries entries = {0};
	struct image_settings *image;

	ARRAY_EACH(argument, arguments) {
		image = parse_image(editor, *argument);
		if (!image)
			return false;
		entries_put(editor->arena, &entries, image->name.text, image);
	}
	ARRAY_EACH(old, &kustomization->images) {
		ARRAY_PUSH(editor->arena, &entries.old_names, old->name.text);
		image = map_get(&entries.by_name, old->name.text);
		if (image)
			fill_stars(image, old);
		else
			entries_put(editor->arena, &entries, old->name.text, old);
	}
	entries_order(editor->arena, &entries,
		      editor->keeps_layout && !images_overlap(editor->arena, &entries));
	ARRAY_CLEAR(&kustomization->images);
	ARRAY_EACH(name, &entries.names) {
		image = map_get(&entries.by_name, *name);
		fill_stars(image, &(struct image_settings){0});
		ARRAY_PUSH(editor->arena, &kustomization->images, *image);
	}
	return true;
}

bool edit_set_replicas(struct editor *editor, const struct located_list *arguments)
{
	struct kustomization *kustomization = editor->kustomization;
	struct entries entries = {0};

	ARRAY_EACH(argument, arguments) {
		struct replica_settings *replica =
			ARENA_NEW(editor->arena, struct replica_settings);
		struct str count;

		replica->pos = replica->name.pos = argument->pos;
		str_cut(argument->text, '=', &replica->name.text, &count);
		if (!str_to_int(count, &replica->count))
			return error_at(editor->diag, argument->pos,
					"expected NAME=COUNT, found `%.*s`",
					STR_ARG(argument->text));
		entries_put(editor->arena, &entries, replica->name.text, replica);
	}
	ARRAY_EACH(old, &kustomization->replicas) {
		ARRAY_PUSH(editor->arena, &entries.old_names, old->name.text);
		if (!map_get(&entries.by_name, old->name.text))
			entries_put(editor->arena, &entries, old->name.text, old);
	}
	entries_order(editor->arena, &entries, editor->keeps_layout);
	ARRAY_CLEAR(&kustomization->replicas);
	ARRAY_EACH(name, &entries.names)
		ARRAY_PUSH(editor->arena, &kustomization->replicas,
			   *(struct replica_settings *)map_get(&entries.by_name, *name));
	return true;
}
