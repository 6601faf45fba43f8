/* Numbers as go-yaml reads them and Go writes them. Nothing here depends on the locale. */
#ifndef KUSTC_YAML_TREE_NUMBER_H
#define KUSTC_YAML_TREE_NUMBER_H

#include <float.h>

#include "base/core/ascii.h"
#include "base/core/str.h"

/* kustomize uses two versions of go-yaml, which differ in what a plain scalar or a key means. */
enum yaml_dialect {
	DIALECT_V2, /* reads settings, on their way to JSON, and writes the output */
	DIALECT_V3, /* reads resources and merge patches */
};

struct number {
	bool is_float;
	bool negative; /* an integer lies between -2^63 and 2^64 - 1, and is never -0 */
	uint64_t magnitude;
	double real; /* set for an integer too */
};

/* Whether `text` is a plain decimal integer that prints unchanged and that a double holds. */
static inline bool number_is_short_decimal(struct str text)
{
	if (!text.len || text.len > DBL_DIG || (text.ptr[0] == '0' && text.len > 1))
		return false;
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_digit(text.ptr[i]))
			return false;
	return true;
}

/* Reads any spelling of an integer or a float, `.inf` and `.nan` included. */
bool number_parse(struct str text, enum yaml_dialect dialect, struct number *number);

/* The longest text is that of the smallest double, written without an exponent. */
enum { NUMBER_TEXT_SIZE = 336 };

enum float_form {
	FLOAT_POSITIONAL, /* Go's 'f' */
	FLOAT_GENERAL, /* Go's 'g': an exponent from 1e+06 up and below 0.0001 */
	FLOAT_JSON, /* encoding/json: an exponent from 1e+21 up and below 0.000001 */
};

/* Each writes into `room` and returns what it wrote. A float gets its shortest exact digits. */
struct str number_format_integer(char room[NUMBER_TEXT_SIZE], const struct number *number);
struct str number_format_float(char room[NUMBER_TEXT_SIZE], double value, enum float_form form);

/* Respells a JSON number as go-yaml does. 1000000 stays so, since it reads as an integer. */
struct str number_reformat(char room[NUMBER_TEXT_SIZE], struct str json);

#endif
