/* What the unit tests share: cmocka, an arena with diagnostics for each test, and assertions. */
#ifndef KUSTC_TESTS_SUPPORT_H
#define KUSTC_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/core/memory.h"
#include "base/diag/diag.h"
#include "base/diag/line_index.h"

/* cmocka does not declare that a failed assertion never returns. */
#ifdef __clang_analyzer__
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): its own names */
#define _assert_true(holds, ...) ((holds) ? (void)0 : abort())
#define _fail(file, line) ((void)(file), (void)(line), abort())
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif

struct fixture {
	struct arena arena;
	struct diag diag;
};

static inline int fixture_setup(void **state)
{
	struct fixture *fixture = must_calloc(1, sizeof(*fixture));

	fixture->diag.arena = &fixture->arena;
	*state = fixture;
	return 0;
}

static inline int fixture_teardown(void **state)
{
	struct fixture *fixture = *state;

	arena_release(&fixture->arena);
	free(fixture);
	return 0;
}

/* A row of the test table, for a test that starts `struct fixture *f = *state;`. */
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

/* A file called test.yaml that borrows `text`. */
static inline struct source *test_source(struct fixture *f, const char *text)
{
	return source_new(&f->arena, STR("test.yaml"), str_from(text));
}

static inline struct located test_located(struct fixture *f, const char *text)
{
	return (struct located){str_from(text), {test_source(f, text), 0}};
}

/* Compares a slice with a C string. */
#define assert_str(actual, expected) check_str((actual), (expected), __FILE__, __LINE__)

/* The first error's message must hold `words`. Forgets the diagnostics and returns that error. */
#define assert_error(diag, words) check_error((diag), (words), __FILE__, __LINE__)

static inline void check_str(struct str actual, const char *expected, const char *file, int line)
{
	if (!str_is(actual, expected)) {
		print_error("expected \"%s\"\nbut got  \"%.*s\"\n", expected, STR_ARG(actual));
		_fail(file, line);
	}
}

static inline const struct diagnostic *check_error(struct diag *diag, const char *words,
						   const char *file, int line)
{
	const struct diagnostic *error = diag_first_error(diag);
	struct str message = error ? error->message : STR("no error");

	if (!error || !str_contains(message, str_from(words))) {
		print_error("expected an error with \"%s\"\nbut got %.*s\n", words,
			    STR_ARG(message));
		_fail(file, line);
	}
	*diag = diag_tentative(diag);
	return error;
}

/* A repeatable number below `bound`, for property tests. Start `*seed` anywhere. */
static inline size_t test_random(uint64_t *seed, size_t bound)
{
	*seed = *seed * 6364136223846793005U + 1442695040888963407U;
	return (size_t)(*seed >> 33) % bound;
}

static inline struct location pos_resolve(struct pos pos)
{
	struct line_index line_index = {0};
	struct location place = line_index_find(&line_index, pos);

	line_index_release(&line_index);
	return place;
}

#endif
