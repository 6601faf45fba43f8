/* Rules about quantities, for the rule tables. One that does not parse is left to the schema. */
#ifndef KUSTC_KUBE_RULES_QUANTITIES_H
#define KUSTC_KUBE_RULES_QUANTITIES_H

#include "base/text/quantity.h"
#include "kube/rules/text_formats.h"
#include "kube/rules/validator.h"

/* Reads a quantity as a server keeps it in a list of resources: rounded up to a thousandth. */
bool route_quantity(const struct route *route, struct quantity *quantity);

/* Whether both are quantities and the first is the larger. Either may be NULL. */
bool quantity_exceeds(const struct route *a, const struct route *b);

void check_not_negative(struct validator *validator, const struct route *quantity);
void check_positive(struct validator *validator, const struct route *quantity);

/* These are for an integer or a percentage, such as `maxSurge`. */
extern const struct text_format percentage, percentage_up_to_100;
bool is_zero_or_zero_percent(const struct route *route);

#endif
