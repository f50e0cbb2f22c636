#include "io/output.h"
#include "io/scratch.h"

#include <errno.h>
#include <unistd.h>

static void a_file_changes_only_when_it_is_complete(void **state)
{
    (void)state;
    scratch_write_text("result", "old");
    const size_t files = scratch_count_files();
    io_output output = scratch_start_output("result");
    assert_file_holds("result", "old");

    io_error error;
    assert_true(io_output_close(&output, true, &error));
    assert_file_holds("result", "new");
    assert_int_equal(scratch_count_files(), files);
}

static void an_incomplete_file_leaves_nothing_behind(void **state)
{
    (void)state;
    const size_t files = scratch_count_files();
    io_output output = scratch_start_output("abandoned");
    io_error error;
    assert_false(io_output_close(&output, false, &error));
    assert_int_equal(scratch_count_files(), files);
}

// As a run that was killed leaves it, for a later one that gets the same process id.
static void a_temporary_name_that_is_taken_is_passed_over(void **state)
{
    (void)state;
    char taken[64];
    snprintf(taken, sizeof taken, ".voroflood-%ld-1", (long)getpid());
    scratch_write_text(taken, "another's");
    io_output output = scratch_start_output("second");
    assert_true(io_output_close(&output, true, &(io_error){""}));
    assert_file_holds("second", "new");
    assert_file_holds(taken, "another's");
}

static void only_one_of_two_files_gets_a_free_name(void **state)
{
    (void)state;
    scratch_write_text("early", "early");
    scratch_write_text("late", "late");
    assert_true(io_rename_if_free("early", "claim"));
    assert_false(io_rename_if_free("late", "claim"));
    assert_int_equal(errno, EEXIST);
    assert_file_holds("claim", "early");
    assert_false(io_exists("early"));
}

static void a_missing_folder_is_reported_on_opening(void **state)
{
    (void)state;
    io_output output;
    io_error error;
    assert_false(io_output_open(&output, "missing/result", &error));
    assert_string_equal(error.message, "cannot write missing/result: No such file or directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_changes_only_when_it_is_complete),
        cmocka_unit_test(an_incomplete_file_leaves_nothing_behind),
        cmocka_unit_test(a_temporary_name_that_is_taken_is_passed_over),
        cmocka_unit_test(only_one_of_two_files_gets_a_free_name),
        cmocka_unit_test(a_missing_folder_is_reported_on_opening),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
