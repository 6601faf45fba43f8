#include "kube/rules/schedule.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/text/duration.h"
#include "kube/rules/validator.h"

static const struct cron_field {
	const char *name;
	int min, max;
	const char *words; /* the names of the values, from `min` on */
} cron_fields[] = {
	{"minute", 0, 59, ""},
	{"hour", 0, 23, ""},
	{"day of the month", 1, 31, ""},
	{"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
	{"day of the week", 0, 6, "sun mon tue wed thu fri sat"},
};

static bool read_value(const struct cron_field *field, struct str text, int64_t *value)
{
	struct str words = str_from(field->words), word;

	for (*value = field->min; next_word(&words, &word); ++*value)
		if (str_eq_ignoring_case(word, text))
			return true;
	return str_to_int(text, value) && *value >= field->min && *value <= field->max;
}

/* One of `*`, `?`, a value and `first-last`, each with an optional `/step`. */
static bool is_range(const struct cron_field *field, struct str text)
{
	struct str step, first, last;
	int64_t low, high;

	if (str_cut(text, '/', &text, &step) && !(str_to_int(step, &low) && low > 0))
		return false;

	bool has_last = str_cut(text, '-', &first, &last);

	if (is_among_words(first, "* ?"))
		return true;
	return read_value(field, first, &low) &&
	       (!has_last || (read_value(field, last, &high) && low <= high));
}

static bool is_range_list(const struct cron_field *field, struct str text)
{
	for (struct str range; text.len;) {
		str_cut(text, ',', &range, &text);
		if (range.len && !is_range(field, range))
			return false;
	}
	return true;
}

/* Takes the next run of characters that are not white space. */
static struct str take_field(struct str *text)
{
	struct str rest = str_trim_start(*text);
	size_t end = 0;

	while (end < rest.len && str_trim_start(str_skip(rest, end)).len == rest.len - end)
		end++;
	*text = str_skip(rest, end);
	return str_slice(rest, 0, end);
}

static bool is_descriptor(struct str text)
{
	int64_t nanoseconds;

	if (str_strip_prefix(&text, STR("@every ")))
		return duration_parse(text, &nanoseconds);
	return is_among_words(text, "@yearly @annually @monthly @weekly @daily @midnight @hourly");
}

const char *schedule_fault(struct arena *arena, struct str schedule)
{
	struct str texts[COUNT_OF(cron_fields)];

	if (str_starts_with(schedule, STR("@")))
		return is_descriptor(schedule)
			       ? NULL
			       : "use `@hourly`, `@daily`, `@weekly`, `@monthly`, "
				 "`@yearly`, or `@every` and a duration such as `1h30m`";
	for (size_t i = 0; i < COUNT_OF(cron_fields); i++)
		texts[i] = take_field(&schedule);
	if (!texts[COUNT_OF(cron_fields) - 1].len || take_field(&schedule).len)
		return "give five fields: minute, hour, day of the month, month and day of the week";
	for (size_t i = 0; i < COUNT_OF(cron_fields); i++) {
		const struct cron_field *field = &cron_fields[i];

		if (!is_range_list(field, texts[i]))
			return str_format(
				       arena,
				       "the %s takes `*`, or values and rising ranges from %d to %d",
				       field->name, field->min, field->max)
				.ptr;
	}
	return NULL;
}

#define AREAS                                                                                    \
	"Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific Etc US " \
	"Brazil Canada Chile Mexico posix right"
#define ZONES_WITHOUT_AREA                                                                         \
	"UTC UCT GMT GMT0 GMT+0 GMT-0 Greenwich Universal Zulu CET EET MET WET EST MST HST "       \
	"EST5EDT CST6CDT MST7MDT PST8PDT Cuba Egypt Eire Factory GB GB-Eire Hongkong Iceland "     \
	"Iran Israel Jamaica Japan Kwajalein Libya NZ NZ-CHAT Navajo PRC Poland Portugal ROC ROK " \
	"Singapore Turkey W-SU"

static bool is_time_zone(struct str text)
{
	struct str area, place;

	if (!str_cut(text, '/', &area, &place))
		return is_among_words(text, ZONES_WITHOUT_AREA);
	return is_among_words(area, AREAS) && place.len &&
	       place.ptr[0] != ascii_lower(place.ptr[0]) && is_alphanumeric_or(place, "/_-+");
}

const struct text_format time_zone = {
	"a time zone",
	"use a name from the tz database, such as `Europe/Paris` or `Etc/UTC`",
	is_time_zone,
};
