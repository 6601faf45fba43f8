/* Dates and times as go-yaml recognises them, which is as Go's time.Parse does. */
#ifndef KUSTC_YAML_TREE_TIMESTAMP_H
#define KUSTC_YAML_TREE_TIMESTAMP_H

#include "base/core/str.h"

struct timestamp {
	int year, month, day, hour, minute, second;
	struct str fraction; /* up to nine digits, the last not zero; borrowed */
	int zone_minutes; /* east of UTC */
};

enum { TIMESTAMP_TEXT_SIZE = 48 };

bool timestamp_parse(struct str text, struct timestamp *time);

/* Writes RFC 3339 into `room` and returns it, or "" if the zone is a whole day or more. */
struct str timestamp_format(char room[TIMESTAMP_TEXT_SIZE], const struct timestamp *time);

#endif
