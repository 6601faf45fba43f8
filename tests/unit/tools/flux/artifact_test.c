#include "controller.h"

/* The names of the resources that are deployed, each followed by a space. */
static struct str deployed_names(struct fixture *f, struct deployment *deployment)
{
	struct buf names = {0};

	deploy(f, deployment);
	if (deployment->output.len)
		ARRAY_EACH(resource, &deployment->resources)
			buf_printf(&names, "%.*s ", STR_ARG((*resource)->id.name));
	return buf_finish(&names, &f->arena);
}

static bool depends_on(const struct deployment *deployment, const char *path)
{
	return str_list_has(&deployment->inputs, str_from(path));
}

static void deeper_files_and_then_the_spec_have_the_last_word(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "repo/.sourceignore", "b.yaml\nc.yaml\n");
	scratch_write(f, "repo/app/.sourceignore", "!c.yaml\n");
	scratch_write(f, "repo/app/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "repo/app/b.yaml", MAP_NAMED("b"));
	scratch_write(f, "repo/app/c.yaml", MAP_NAMED("c"));
	assert_str(deployed_names(f, &(struct deployment){0}), "a c ");
	assert_str(deployed_names(f, &(struct deployment){.ignore = "c.*\n!b.*"}), "a b ");
}

static void a_pattern_anywhere_turns_the_defaults_off(void **state)
{
	struct fixture *f = *state;
	struct deployment before = {0}, after = {0};

	scratch_write(f, "repo/app/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "repo/app/cloudbuild.yaml", MAP_NAMED("ci"));
	scratch_write(f, "repo/far/away/.sourceignore", "# none yet\n");
	assert_str(deployed_names(f, &before), "a ");
	assert_true(depends_on(&before, "far/away/.sourceignore") && depends_on(&before, "far"));
	scratch_write(f, "repo/far/away/.sourceignore", "*.md\n");
	assert_str(deployed_names(f, &after), "a ci ");
	assert_true(depends_on(&after, "far/away/.sourceignore"));
}

static void a_build_depends_only_on_the_ignore_files_above_what_it_reads(void **state)
{
	struct fixture *f = *state;
	struct deployment deployment = {0};

	scratch_write(f, "repo/app/sub/kustomization.yaml", "resources: [../../base/x/a.yaml]\n");
	scratch_write(f, "repo/base/x/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "repo/other/.sourceignore", "*\n");
	assert_str(deployed_names(f, &deployment), "a ");
	assert_true(depends_on(&deployment, "app") && depends_on(&deployment, ".sourceignore"));
	assert_true(depends_on(&deployment, "app/kustomization.yaml"));
	assert_true(depends_on(&deployment, "base/.sourceignore"));
	assert_true(depends_on(&deployment, "base/x/.sourceignore"));
	assert_false(depends_on(&deployment, "other/.sourceignore") ||
		     depends_on(&deployment, "."));
}

static void an_ignored_folder_is_there_only_if_something_in_it_is_brought_back(void **state)
{
	struct fixture *f = *state;
	struct deployment deployment = {.ignore = "/*"};

	scratch_write(f, "repo/app/prod/a.yaml", MAP_NAMED("a"));
	scratch_write(f, "repo/app/test/b.yaml", MAP_NAMED("b"));
	assert_str(deployed_names(f, &(struct deployment){.ignore = "/*\n!/app/prod/"}), "a ");
	deploy(f, &deployment);
	assert_str(assert_error(&f->diag, "`repo/app` does not reach the cluster")->hint,
		   "the pattern `/*` in the source's `spec.ignore` leaves it out of the source");
	assert_true(depends_on(&deployment, "app/test"));
}

static void links_and_what_lies_outside_are_out_of_reach(void **state)
{
	struct fixture *f = *state;

	scratch_write(f, "outside.yaml", MAP_NAMED("outside"));
	scratch_write(f, "repo/app/a.yaml", MAP_NAMED("a"));
	assert_int_equal(symlink("../../outside.yaml", "repo/app/link.yaml"), 0);
	assert_str(deployed_names(f, &(struct deployment){0}), "a ");
	scratch_write(f, "repo/app/kustomization.yaml", "resources: [link.yaml]\n");
	deploy(f, &(struct deployment){0});
	assert_error(&f->diag, "`link.yaml` does not reach the cluster");
	scratch_write(f, "repo/app/kustomization.yaml", "resources: [../../outside.yaml]\n");
	deploy(f, &(struct deployment){0});
	assert_error(&f->diag, "leads outside the repository");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		SCRATCH_TEST(deeper_files_and_then_the_spec_have_the_last_word),
		SCRATCH_TEST(a_pattern_anywhere_turns_the_defaults_off),
		SCRATCH_TEST(a_build_depends_only_on_the_ignore_files_above_what_it_reads),
		SCRATCH_TEST(an_ignored_folder_is_there_only_if_something_in_it_is_brought_back),
		SCRATCH_TEST(links_and_what_lies_outside_are_out_of_reach),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
