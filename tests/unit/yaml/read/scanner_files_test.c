/*
 * Reads every YAML file below a folder with the scanner and with libyaml, as resources and as
 * settings. The folder is $KUSTC_TREES, or else testdata, where each case holds several files.
 */
#include "support.h"

#include <ftw.h>

#include "both_readers.h"
#include "io/fs/fs.h"
#include "yaml/read/encoding.h"
#include "yaml/read/split.h"

enum { OPEN_FOLDERS = 16, LEAST_PERCENT_TAKEN = 80 };

/* nftw passes no context. */
static size_t bytes_seen, bytes_taken, differences;

static bool is_taken(const struct source *source, struct piece piece, enum yaml_dialect dialect)
{
	enum agreement agreement = read_both_ways(source, piece.start, piece.end, dialect);

	if (agreement == READERS_DIFFER) {
		print_error("the readers differ in %.*s, after byte %zu\n", STR_ARG(source->path),
			    piece.start);
		differences++;
	}
	return agreement == READERS_AGREE;
}

static void compare_text(struct arena *arena, struct str path, struct str text)
{
	struct diag ignored = {arena};
	const struct source *source =
		source_decoded(arena, &ignored, source_new(arena, path, text));
	struct piece_list pieces = {0};

	if (!source)
		return;
	is_taken(source, (struct piece){0, source->text.len}, DIALECT_V2);
	source = source_without_crlf(arena, source);
	yaml_split(arena, &ignored, source, &pieces);
	ARRAY_EACH(piece, &pieces) {
		bytes_seen += piece->end - piece->start;
		bytes_taken += is_taken(source, *piece, DIALECT_V3) ? piece->end - piece->start : 0;
	}
}

static void compare_case(struct arena *arena, struct str path, struct str text)
{
	struct str_list sections = str_split(arena, text, STR("\n-- "));
	struct str header, content;

	for (size_t i = 1; i < sections.count; i++)
		if (str_cut(sections.items[i], '\n', &header, &content) &&
		    str_contains(header, STR(".yaml")))
			compare_text(arena, path, str_concat(arena, content, STR("\n")));
}

static int compare_file(const char *name, const struct stat *status, int type, struct FTW *walk)
{
	struct arena arena = {0};
	struct str path = str_from(name), text;
	bool is_case = str_ends_with(path, STR(".case"));
	bool is_yaml = str_ends_with(path, STR(".yaml")) || str_ends_with(path, STR(".yml"));

	(void)walk;
	if (type == FTW_F && S_ISREG(status->st_mode) && (is_case || is_yaml)) {
		assert_int_equal(fs_read_stream(&arena, path, &text), 0);
		(is_case ? compare_case : compare_text)(&arena, path, text);
	}
	arena_release(&arena);
	return 0;
}

static void test_files_read_alike(void **state)
{
	const char *folder = getenv("KUSTC_TREES");

	(void)state;
	assert_int_equal(nftw(folder ? folder : "testdata", compare_file, OPEN_FOLDERS, FTW_PHYS),
			 0);
	print_message("the scanner took %zu of %zu bytes\n", bytes_taken, bytes_seen);
	assert_int_equal(differences, 0);
	assert_true(bytes_taken * 100 > bytes_seen * LEAST_PERCENT_TAKEN);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_files_read_alike)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
