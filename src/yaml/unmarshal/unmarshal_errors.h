/* Reports settings that do not fit their field table, with the likely fix. Each returns false. */
#ifndef KUSTC_YAML_UNMARSHAL_UNMARSHAL_ERRORS_H
#define KUSTC_YAML_UNMARSHAL_UNMARSHAL_ERRORS_H

#include "yaml/unmarshal/unmarshal.h"

/* How a message refers to a value. */
struct subject {
	struct str name; /* the name of the value's field */
	bool is_item; /* the value is an item of the list in that field */
};

bool refuse_unknown_field(const struct unmarshaler *unmarshaler, struct subject owner,
			  const struct field_table *table, const struct field *field);

/* Reports that `node` is not of the type that `table` describes. */
bool refuse_value(struct diag *diag, struct subject subject, const struct field_table *table,
		  const struct node *node);

/* Reports that `node` is not a list, although `member` holds one. */
bool refuse_list(struct diag *diag, const struct member *member, const struct node *node);

#endif
