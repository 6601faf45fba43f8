/*
 * The keywords of a schema that limit a value, as the text of a JSON object. Only validation needs
 * them, so they are kept and compiled in this form, and parsed on first use; see constraints.h.
 */
#ifndef KUSTC_KUBE_SCHEMA_CONSTRAINT_TEXT_H
#define KUSTC_KUBE_SCHEMA_CONSTRAINT_TEXT_H

#include "kube/schema/declared_schema.h"

/* In the order in which the text has them. */
enum constraint_keyword {
	KEYWORD_DEFAULT,
	KEYWORD_ENUM,
	KEYWORD_PATTERN,
	KEYWORD_MINIMUM,
	KEYWORD_EXCLUSIVE_MINIMUM,
	KEYWORD_MAXIMUM,
	KEYWORD_EXCLUSIVE_MAXIMUM,
	KEYWORD_MULTIPLE_OF,
	KEYWORD_MIN_LENGTH,
	KEYWORD_MAX_LENGTH,
	KEYWORD_MIN_ITEMS,
	KEYWORD_MAX_ITEMS,
	KEYWORD_UNIQUE_ITEMS,
	KEYWORD_MIN_PROPERTIES,
	KEYWORD_MAX_PROPERTIES,
	KEYWORD_ALL_OF,
	KEYWORD_ANY_OF,
	KEYWORD_ONE_OF,
	KEYWORD_NOT,
	KEYWORD_VALIDATIONS,
	/* The rest are kustc's own. */
	KEYWORD_METADATA, /* what a CRD requires of `metadata`, beyond the built-in ObjectMeta */
	KEYWORD_REPLICAS_PATH, /* the `specReplicasPath` of a CRD's scale subresource */
	KEYWORD_PARTIAL,
	KEYWORD_DEFAULTS_OMITTED,
	KEYWORD_COUNT,
};

extern const struct str constraint_keyword_names[KEYWORD_COUNT];

/* The value of each keyword, or NULL. */
struct constraint_values {
	const struct node *of[KEYWORD_COUNT];
};

/* Picks the constraints out of a schema's map. A null counts as absent. */
struct constraint_values constraint_values_find(const struct node *schema);

/* Returns "" if there are none. Equal values give equal text, however they were spelled. */
struct str constraint_text_write(const struct schema_reader *reader,
				 const struct constraint_values *values);

/* The text for the constraints in a schema's map. */
struct str constraint_text_of(const struct schema_reader *reader, const struct node *schema);

bool constraint_text_has_default(struct str text);

#endif
