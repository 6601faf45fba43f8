/* The archives of the cache, and the headers of a reply that decide what goes into one. */
#include "fuzz.h"

#include <unistd.h>

#include "base/os/raw_io.h"
#include "io/cache/archive_format.h"
#include "io/net/revalidate.h"

static void add_content(struct buf *out, struct str content, struct archive_member *member)
{
	member->offset = out->len;
	member->size = content.len;
	member->checksum = checksum_of(content, 0);
	buf_add(out, content);
}

/* Gives `records` a good checksum as the top folder's content, so that mutations get past that. */
static struct str wrap(struct arena *arena, struct str records)
{
	struct archive_member top = {.kind = MEMBER_FOLDER}, last = {0};
	struct buf out = {0}, record = {0};

	add_content(&out, records, &top);
	record_write(&record, &top);
	add_content(&out, buf_finish(&record, arena), &last);
	record_write(&out, &last);
	return buf_finish(&out, arena);
}

static void open_bytes(struct str bytes)
{
	FILE *file = tmpfile();

	FUZZ_REQUIRE(file && write_parts(fileno(file), &bytes, 1) == 0);
	archive_close(archive_open(dup(fileno(file)), 0));
	(void)fclose(file);
}

static void read_records(struct arena *arena, struct str bytes)
{
	struct archive_members members = {0};
	struct buf again = {0};

	if (!records_read(arena, bytes, UINT64_MAX, &members))
		return;
	ARRAY_EACH(member, &members) {
		FUZZ_REQUIRE(!str_has_char(member->name, '/') && !str_is(member->name, ".."));
		record_write(&again, member);
	}
	FUZZ_REQUIRE(str_eq(buf_finish(&again, arena), bytes));
}

static void read_headers(struct arena *arena, struct str text)
{
	struct http_response response = {.url = STR("first")};
	struct str_list lines = str_split(arena, text, STR("\n"));

	ARRAY_EACH(line, &lines)
		http_headers_read(arena, &response.headers, *line);

	struct str version = revalidate_version(arena, &response);

	FUZZ_REQUIRE(!str_has_char(revalidate_header(arena, version, response.url), '\n'));
	FUZZ_REQUIRE(!revalidate_header(arena, version, STR("second")).len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct str text = fuzz_source(&arena, data, size)->text;

	open_bytes(text);
	open_bytes(wrap(&arena, text));
	read_records(&arena, text);
	read_headers(&arena, text);
	arena_release(&arena);
	return 0;
}
