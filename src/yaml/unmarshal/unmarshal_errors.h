/* The errors for settings that do not fit their shape, with the likely fix. Each returns false. */
#ifndef KUSTC_YAML_UNMARSHAL_UNMARSHAL_ERRORS_H
#define KUSTC_YAML_UNMARSHAL_UNMARSHAL_ERRORS_H

#include "yaml/unmarshal/unmarshal.h"

/* How a message refers to a value. */
struct subject {
	struct str name; /* of its field */
	bool is_item; /* of the list in that field */
};

bool refuse_unknown_field(const struct unmarshaler *unmarshaler, struct subject owner,
			  const struct field_table *table, const struct field *field);

/* `node` is not a value of `table`. */
bool refuse_value(struct diag *diag, struct subject subject, const struct field_table *table,
		  const struct node *node);

/* `node` is not the list that `member` holds. */
bool refuse_list(struct diag *diag, const struct member *member, const struct node *node);

#endif
