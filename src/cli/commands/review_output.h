/* Where `kustc review` writes its report, and in which formats. */
#ifndef KUSTC_CLI_COMMANDS_REVIEW_OUTPUT_H
#define KUSTC_CLI_COMMANDS_REVIEW_OUTPUT_H

#include "tools/review/review.h"

struct review_output {
	struct str format; /* for stdout */
	struct str_list files; /* each is FORMAT=FILE */
	unsigned max_size;
};

extern const char *const review_formats[];

bool review_output_check(struct diag *diag, const struct review_output *output);

/* Writes all the files or none, and then stdout. */
bool review_output_write(struct diag *diag, const struct review_output *output,
			 const struct review *review);

/* Prints `diag` on stderr, and the verdict if stdout lacks it. `review` may be NULL. */
void review_output_messages(const struct diag *diag, const struct review_output *output,
			    const struct review *review, bool quiet);

#endif
