/*
 * The fields of a set that hold an image, found by their text. The index stays with the set, so a
 * Component with one entry of `images` does not walk all the resources before it again.
 */
#ifndef KUSTC_KUSTOMIZE_TRANSFORM_IMAGE_INDEX_H
#define KUSTC_KUSTOMIZE_TRANSFORM_IMAGE_INDEX_H

#include "base/text/regexp.h"
#include "kustomize/transform/transform.h"

/* Most images are found twice, in their list and by a spec, so a `tagSuffix` is added twice. */
struct image_field {
	struct resource *resource;
	struct node *node;
	struct str indexed_text; /* private, like the rest */
	struct image_field *next_of_resource;
	bool is_outdated;
};

struct image_fields {
	ARRAY_MEMBERS(struct image_field *);
};

/* Each returns all the fields that can match, and perhaps others. A `.` in `name` is any byte. */
struct image_fields image_index_find_name(struct arena *arena, const struct image_index *index,
					  struct str name);
struct image_fields image_index_find_pattern(struct arena *arena, const struct image_index *index,
					     const struct regexp *pattern);

/* Call this after writing to some of `fields`. Several of them can be one node. */
void image_index_rekey(struct arena *arena, struct image_index *index,
		       const struct image_fields *fields);

bool image_index_is_empty(const struct image_index *index);

/* Returns the name of a present image that is closest to `name`, or "". */
struct str image_index_nearest(struct arena *arena, struct image_index *index, struct str name);

#endif
