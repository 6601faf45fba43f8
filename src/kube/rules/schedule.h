/* The schedule and time zone of a CronJob. */
#ifndef KUSTC_KUBE_RULES_SCHEDULE_H
#define KUSTC_KUBE_RULES_SCHEDULE_H

#include "kube/rules/text_formats.h"

/* Returns NULL for a valid schedule, or else a hint in `arena`. It quotes nothing of the text. */
const char *schedule_fault(struct arena *arena, struct str schedule);

/* Judges only the area and the spelling, since new zones are added every year. */
extern const struct text_format time_zone;

#endif
