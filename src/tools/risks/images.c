/* Pairs the images that the two versions of a resource name. */
#include "kube/resource/image.h"
#include "tools/risks/image_uses.h"
#include "tools/risks/parts.h"

/* A use, with the one in the other version that it is paired with so far. */
struct candidate {
	const struct image_use *use, *counterpart;
	struct candidate *next; /* with the same key */
};

struct candidates {
	ARRAY_MEMBERS(struct candidate);
};

/* From the surest sign that two uses are the same one, to the weakest. */
enum likeness {
	SAME_PLACE_AND_IMAGE,
	SAME_PLACE_AND_NAME,
	SAME_PLACE,
	SAME_IMAGE,
	SAME_NAME,
	LIKENESS_COUNT
};

static struct str key_of(struct arena *arena, const struct image_use *use, enum likeness likeness)
{
	bool by_place = likeness < SAME_IMAGE;
	struct str image = likeness == SAME_PLACE_AND_IMAGE || likeness == SAME_IMAGE
				   ? use->image
				   : image_split(use->image).name;

	return str_format(arena, "%.*s %.*s", STR_ARG(by_place ? use->place : STR("")),
			  STR_ARG(likeness == SAME_PLACE ? STR("") : image));
}

static struct candidates candidates_of(struct arena *arena, const struct resource *resource)
{
	struct image_uses uses = find_image_uses(arena, resource);
	struct candidates candidates = {0};

	ARRAY_EACH(use, &uses)
		ARRAY_PUSH(arena, &candidates, (struct candidate){use});
	return candidates;
}

static void pair_up(struct arena *arena, const struct candidates *before,
		    const struct candidates *after, enum likeness likeness)
{
	struct map waiting = {0};

	for (size_t i = before->count; i--;) {
		struct candidate *earlier = &before->items[i];

		if (earlier->counterpart)
			continue;

		void **slot = map_slot(arena, &waiting, key_of(arena, earlier->use, likeness));

		earlier->next = *slot;
		*slot = earlier;
	}
	ARRAY_EACH(later, after) {
		if (later->counterpart)
			continue;

		void **slot = map_slot(arena, &waiting, key_of(arena, later->use, likeness));
		struct candidate *earlier = *slot;

		if (earlier) {
			*slot = earlier->next;
			earlier->counterpart = later->use;
			later->counterpart = earlier->use;
		}
	}
}

static struct str image_text(struct arena *arena, const struct image_use *use)
{
	if (!use)
		return STR("");
	return image_use_is_secret(use) ? STR("(secret)") : str_copy(arena, use->image);
}

static void add_change(struct arena *arena, struct image_changes *changes,
		       const struct resource *resource, const struct image_use *before,
		       const struct image_use *after)
{
	ARRAY_PUSH(
		arena, changes,
		(struct image_change){image_text(arena, before), image_text(arena, after),
				      resource_label(arena, resource),
				      str_copy(arena, shown((after ? after : before)->container))});
}

static void compare_versions(struct arena *arena, struct arena *scratch,
			     struct image_changes *changes, const struct resource_change *change)
{
	struct candidates before = candidates_of(scratch, change->before);
	struct candidates after = candidates_of(scratch, change->after);

	for (enum likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
		pair_up(scratch, &before, &after, likeness);
	ARRAY_EACH(later, &after)
		if (!later->counterpart || !str_eq(later->counterpart->image, later->use->image))
			add_change(arena, changes, change->after, later->counterpart, later->use);
	ARRAY_EACH(earlier, &before)
		if (!earlier->counterpart)
			add_change(arena, changes, change->before, earlier->use, NULL);
}

struct image_changes images_compare(struct arena *arena, const struct change *change)
{
	struct image_changes changes = {0};
	struct arena scratch = {0};

	ARRAY_EACH(each, change) {
		compare_versions(arena, &scratch, &changes, each);
		arena_reset(&scratch);
	}
	arena_release(&scratch);
	return changes;
}
