/* Durations and timestamps. */
#include <time.h>

#include "base/text/duration.h"
#include "kube/cel/functions.h"
#include "yaml/tree/timestamp.h"

enum { FIRST_TM_YEAR = 1900, NANO_DIGITS = 9, SECONDS_PER_MINUTE = 60 };

/* The years 1 to 9999. */
#define EARLIEST_SECOND INT64_C(-62135596800)
#define LATEST_SECOND INT64_C(253402300799)

enum time_part {
	PART_YEAR,
	PART_MONTH,
	PART_DAY_OF_YEAR,
	PART_DAY_OF_MONTH,
	PART_DATE,
	PART_DAY_OF_WEEK,
	PART_HOURS,
	PART_MINUTES,
	PART_SECONDS,
	PART_MILLISECONDS,
};

/* `nanos` lies within two seconds of zero. */
static struct cel_value make_timestamp(int64_t seconds, int64_t nanos, int32_t zone_minutes)
{
	int64_t carried = nanos < 0 ? -1 : nanos / SECOND;

	if (seconds < EARLIEST_SECOND - carried || seconds > LATEST_SECOND - carried)
		return cel_error("a timestamp is out of range");
	return (struct cel_value){CEL_TIMESTAMP,
				  .timestamp = {seconds + carried,
						(int32_t)(nanos - carried * SECOND), zone_minutes}};
}

bool cel_parse_timestamp(struct str text, struct cel_value *timestamp)
{
	struct timestamp time;
	int64_t nanos = 0;

	if (!timestamp_parse(text, &time))
		return false;
	for (size_t i = 0; i < NANO_DIGITS; i++)
		nanos = nanos * 10 + (i < time.fraction.len ? time.fraction.ptr[i] - '0' : 0);

	struct tm parts = {.tm_year = time.year - FIRST_TM_YEAR,
			   .tm_mon = time.month - 1,
			   .tm_mday = time.day,
			   .tm_hour = time.hour,
			   .tm_min = time.minute - time.zone_minutes,
			   .tm_sec = time.second};

	*timestamp = make_timestamp(timegm(&parts), nanos, time.zone_minutes);
	return true;
}

static struct tm parts_in_zone(int64_t seconds, int zone_minutes)
{
	time_t local = (time_t)(seconds + (int64_t)zone_minutes * SECONDS_PER_MINUTE);
	struct tm parts = {0};

	gmtime_r(&local, &parts);
	return parts;
}

struct str cel_format_timestamp(struct arena *arena, struct cel_timestamp timestamp)
{
	struct tm parts = parts_in_zone(timestamp.seconds, timestamp.zone_minutes);
	struct timestamp time = {
		.year = parts.tm_year + FIRST_TM_YEAR,
		.month = parts.tm_mon + 1,
		.day = parts.tm_mday,
		.hour = parts.tm_hour,
		.minute = parts.tm_min,
		.second = parts.tm_sec,
		.fraction = str_format(arena, "%09d", timestamp.nanos),
		.zone_minutes = timestamp.zone_minutes,
	};

	while (str_strip_suffix(&time.fraction, STR("0")))
		continue;
	return timestamp_format(arena_alloc(arena, TIMESTAMP_TEXT_SIZE), &time);
}

/* YAML's reader is more lenient than RFC 3339, so the places of three separators are checked. */
static struct cel_value timestamp_from_string(const struct cel_call *call)
{
	enum { DATE_LENGTH = sizeof("2006-01-02") - 1 };
	struct str text = call->args[0].text, hour, rest;
	struct cel_value timestamp;

	if (cel_parse_timestamp(text, &timestamp) && str_find_char(text, 'T') == DATE_LENGTH &&
	    str_cut(text, ':', &hour, &rest) && str_find_char(rest, ':') == 2)
		return timestamp;
	return cel_error("a string is not a timestamp");
}

static struct cel_value timestamp_from_seconds(const struct cel_call *call)
{
	return make_timestamp(call->args[0].integer, 0, 0);
}

static struct cel_value duration_from_string(const struct cel_call *call)
{
	struct cel_value duration = {CEL_DURATION};

	return duration_parse(call->args[0].text, &duration.integer)
		       ? duration
		       : cel_error("a string is not a duration");
}

/* The variant is the sign of the duration, which may be either argument. */
static struct cel_value shift(const struct cel_call *call)
{
	bool duration_is_first = call->args[0].kind == CEL_DURATION;
	struct cel_timestamp time = call->args[duration_is_first].timestamp;
	int64_t nanos = call->args[!duration_is_first].integer;

	return make_timestamp(time.seconds + call->variant * (nanos / SECOND),
			      time.nanos + call->variant * (nanos % SECOND), time.zone_minutes);
}

static struct cel_value difference(const struct cel_call *call)
{
	struct cel_timestamp a = call->args[0].timestamp, b = call->args[1].timestamp;
	struct cel_value duration = {CEL_DURATION};

	if (__builtin_mul_overflow(a.seconds - b.seconds, SECOND, &duration.integer) ||
	    __builtin_add_overflow(duration.integer, a.nanos - b.nanos, &duration.integer))
		return cel_error("a duration is out of range");
	return duration;
}

static struct cel_value duration_in_units(const struct cel_call *call)
{
	static const int64_t units[] = {[PART_HOURS] = HOUR,
					[PART_MINUTES] = MINUTE,
					[PART_SECONDS] = SECOND,
					[PART_MILLISECONDS] = MILLISECOND};

	return cel_int(call->args[0].integer / units[call->variant]);
}

/* Reads "UTC" or an offset such as "+05:30". Other names would need a database of time zones. */
static bool parse_zone(struct arena *arena, struct str zone, int *minutes)
{
	struct timestamp time = {0};
	bool ok = str_is(zone, "UTC") ||
		  (zone.len > 1 &&
		   timestamp_parse(str_concat(arena, STR("2000-01-01T00:00:00"), zone), &time));

	*minutes = time.zone_minutes;
	return ok;
}

static struct cel_value timestamp_part(const struct cel_call *call)
{
	struct cel_timestamp time = call->args[0].timestamp;
	int zone_minutes = 0;

	if (call->count > 1 && !parse_zone(call->run->arena, call->args[1].text, &zone_minutes))
		return cel_unknown();

	struct tm parts = parts_in_zone(time.seconds, zone_minutes);
	const int64_t values[] = {
		[PART_YEAR] = parts.tm_year + FIRST_TM_YEAR,
		[PART_MONTH] = parts.tm_mon,
		[PART_DAY_OF_YEAR] = parts.tm_yday,
		[PART_DAY_OF_MONTH] = parts.tm_mday - 1,
		[PART_DATE] = parts.tm_mday,
		[PART_DAY_OF_WEEK] = parts.tm_wday,
		[PART_HOURS] = parts.tm_hour,
		[PART_MINUTES] = parts.tm_min,
		[PART_SECONDS] = parts.tm_sec,
		[PART_MILLISECONDS] = time.nanos / MILLISECOND,
	};

	return cel_int(values[call->variant]);
}

const struct cel_function cel_time_functions[] = {
	{STR_INIT("duration"), "s", duration_from_string},
	{STR_INIT("timestamp"), "s", timestamp_from_string},
	{STR_INIT("timestamp"), "i", timestamp_from_seconds},
	{STR_INIT("+"), "TD", shift, 1},
	{STR_INIT("+"), "DT", shift, 1},
	{STR_INIT("-"), "TD", shift, -1},
	{STR_INIT("-"), "TT", difference},
	{STR_INIT("getHours"), ".D", duration_in_units, PART_HOURS},
	{STR_INIT("getMinutes"), ".D", duration_in_units, PART_MINUTES},
	{STR_INIT("getSeconds"), ".D", duration_in_units, PART_SECONDS},
	{STR_INIT("getMilliseconds"), ".D", duration_in_units, PART_MILLISECONDS},
	{STR_INIT("getFullYear"), ".T", timestamp_part, PART_YEAR},
	{STR_INIT("getFullYear"), ".Ts", timestamp_part, PART_YEAR},
	{STR_INIT("getMonth"), ".T", timestamp_part, PART_MONTH},
	{STR_INIT("getMonth"), ".Ts", timestamp_part, PART_MONTH},
	{STR_INIT("getDayOfYear"), ".T", timestamp_part, PART_DAY_OF_YEAR},
	{STR_INIT("getDayOfYear"), ".Ts", timestamp_part, PART_DAY_OF_YEAR},
	{STR_INIT("getDayOfMonth"), ".T", timestamp_part, PART_DAY_OF_MONTH},
	{STR_INIT("getDayOfMonth"), ".Ts", timestamp_part, PART_DAY_OF_MONTH},
	{STR_INIT("getDate"), ".T", timestamp_part, PART_DATE},
	{STR_INIT("getDate"), ".Ts", timestamp_part, PART_DATE},
	{STR_INIT("getDayOfWeek"), ".T", timestamp_part, PART_DAY_OF_WEEK},
	{STR_INIT("getDayOfWeek"), ".Ts", timestamp_part, PART_DAY_OF_WEEK},
	{STR_INIT("getHours"), ".T", timestamp_part, PART_HOURS},
	{STR_INIT("getHours"), ".Ts", timestamp_part, PART_HOURS},
	{STR_INIT("getMinutes"), ".T", timestamp_part, PART_MINUTES},
	{STR_INIT("getMinutes"), ".Ts", timestamp_part, PART_MINUTES},
	{STR_INIT("getSeconds"), ".T", timestamp_part, PART_SECONDS},
	{STR_INIT("getSeconds"), ".Ts", timestamp_part, PART_SECONDS},
	{STR_INIT("getMilliseconds"), ".T", timestamp_part, PART_MILLISECONDS},
	{STR_INIT("getMilliseconds"), ".Ts", timestamp_part, PART_MILLISECONDS},
	{.call = NULL},
};
