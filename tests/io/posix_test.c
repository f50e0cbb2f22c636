// Outputs among POSIX's signals, links and devices.
#include "io/scratch.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void a_signal_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    scratch_write_text("result", "old");
    const size_t files = scratch_count_files();
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const pid_t child = fork();
        if (child == 0) {
            signal(signals[i], SIG_DFL); // A shell has its background jobs ignore some.
            scratch_start_output("result");
            raise(signals[i]);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        assert_file_holds("result", "old");
        assert_int_equal(scratch_count_files(), files);
    }
}

static void a_replaced_file_keeps_its_links_and_permissions(void **state)
{
    (void)state;
    scratch_write_text("private", "old");
    assert_int_equal(chmod("private", 0640), 0);
    assert_int_equal(symlink("private", "link"), 0);

    io_output output = scratch_start_output("link");
    io_error error;
    assert_true(io_output_close(&output, true, &error));
    assert_file_holds("private", "new");
    struct stat status;
    assert_int_equal(stat("private", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void a_full_disk_is_reported_even_for_the_last_bytes(void **state)
{
    (void)state;
    io_output output;
    io_error error;
    assert_true(io_output_open(&output, "/dev/full", &error));
    assert_false(io_output_close(&output, io_output_print(&output, &error, "new"), &error));
    assert_string_equal(error.message, "cannot write /dev/full: No space left on device");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_leaves_the_old_file_and_no_other),
        cmocka_unit_test(a_replaced_file_keeps_its_links_and_permissions),
        cmocka_unit_test(a_full_disk_is_reported_even_for_the_last_bytes),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
