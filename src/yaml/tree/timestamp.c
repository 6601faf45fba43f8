#include "yaml/tree/timestamp.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/core/ascii.h"

enum { YEAR_DIGITS = 4, FRACTION_DIGITS = 9, MINUTES_PER_HOUR = 60, HOURS_PER_DAY = 24 };

static bool take(struct str *rest, char wanted)
{
	if (!rest->len || rest->ptr[0] != wanted)
		return false;
	*rest = str_skip(*rest, 1);
	return true;
}

static bool take_number(struct str *rest, size_t fewest_digits, size_t most_digits, int *value)
{
	size_t count = 0;

	*value = 0;
	while (count < most_digits && count < rest->len && ascii_is_digit(rest->ptr[count]))
		*value = *value * 10 + (rest->ptr[count++] - '0');
	*rest = str_skip(*rest, count);
	return count >= fewest_digits;
}

static bool take_part(struct str *rest, int least, int greatest, int *value)
{
	return take_number(rest, 1, 2, value) && *value >= least && *value <= greatest;
}

static int days_in_month(int year, int month)
{
	static const unsigned char days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
	bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);

	return days[month - 1] + (leap && month == 2);
}

static bool take_date(struct str *rest, struct timestamp *time)
{
	return take_number(rest, YEAR_DIGITS, YEAR_DIGITS, &time->year) && take(rest, '-') &&
	       take_part(rest, 1, 12, &time->month) && take(rest, '-') &&
	       take_part(rest, 1, days_in_month(time->year, time->month), &time->day);
}

static bool take_fraction(struct str *rest, struct str *fraction)
{
	size_t count = 0;

	if (!take(rest, '.') && !take(rest, ','))
		return true;
	while (count < rest->len && ascii_is_digit(rest->ptr[count]))
		count++;
	*fraction = str_slice(*rest, 0, count < FRACTION_DIGITS ? count : FRACTION_DIGITS);
	while (fraction->len && fraction->ptr[fraction->len - 1] == '0')
		fraction->len--;
	*rest = str_skip(*rest, count);
	return count > 0;
}

static bool take_clock(struct str *rest, struct timestamp *time)
{
	return take_part(rest, 0, 23, &time->hour) && take(rest, ':') &&
	       take_part(rest, 0, 59, &time->minute) && take(rest, ':') &&
	       take_part(rest, 0, 59, &time->second) && take_fraction(rest, &time->fraction);
}

static bool take_zone(struct str *rest, struct timestamp *time)
{
	if (take(rest, 'Z'))
		return true;

	bool west = take(rest, '-');
	int hours;
	int minutes;

	if (!(west || take(rest, '+')) || !take_number(rest, 2, 2, &hours) || !take(rest, ':') ||
	    !take_number(rest, 2, 2, &minutes))
		return false;
	time->zone_minutes = (west ? -1 : 1) * (hours * MINUTES_PER_HOUR + minutes);
	return hours <= HOURS_PER_DAY && minutes <= MINUTES_PER_HOUR;
}

bool timestamp_parse(struct str text, struct timestamp *time)
{
	if (text.len <= YEAR_DIGITS || text.ptr[YEAR_DIGITS] != '-')
		return false;
	*time = (struct timestamp){0};
	if (!take_date(&text, time))
		return false;
	if (take(&text, 'T') || take(&text, 't'))
		return take_clock(&text, time) && take_zone(&text, time) && !text.len;
	if (!take(&text, ' '))
		return !text.len;
	while (take(&text, ' '))
		continue;
	return take_clock(&text, time) && !text.len;
}

struct str timestamp_format(char room[TIMESTAMP_TEXT_SIZE], const struct timestamp *time)
{
	int offset = abs(time->zone_minutes);
	char zone[sizeof("+00:00")] = "Z";

	if (offset >= HOURS_PER_DAY * MINUTES_PER_HOUR)
		return STR("");
	if (offset)
		(void)snprintf(zone, sizeof(zone), "%c%02d:%02d",
			       time->zone_minutes < 0 ? '-' : '+', offset / MINUTES_PER_HOUR,
			       offset % MINUTES_PER_HOUR);
	(void)snprintf(room, TIMESTAMP_TEXT_SIZE, "%04d-%02d-%02dT%02d:%02d:%02d%s%.*s%s",
		       time->year, time->month, time->day, time->hour, time->minute, time->second,
		       time->fraction.len ? "." : "", STR_ARG(time->fraction), zone);
	return str_from(room);
}
