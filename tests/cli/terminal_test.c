// The program on a terminal, in pipes, and when it is interrupted.
#include "cli/program.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LOCATE "voroflood locate few.csv many.csv --nearest 8 --backend cpu"
#define RASTER "voroflood raster few.csv --size 2048x2048 --backend cpu"
#define SITES "voroflood sites --count 20000 --bounds 0,0,1,1 --backend cpu"
#define PATH "voroflood path few.csv --bounds -1,-1,9,9 --queries ends.csv --backend cpu"

// A slow reader of the pipe makes any run long, however fast the machine is.
#define READ_LATE " | (head -c 1; sleep 0.6; cat) >result"

static int write_inputs(void **state)
{
    return scratch_enter(state) ||
           run("printf '0,0\\n8,1\\n3,7\\n' >few.csv && seq -f %%g,1 20000 >many.csv && "
               "seq -f 1,1,2,1.%%g 20000 >ends.csv");
}

// Runs a command whose descriptor 9 is a terminal, and returns what that was sent.
static const char *shown_by(const char *command)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    assert_done(run("exec 9>%s; %s", ptsname(terminal), command));

    static char shown[4096];
    size_t length = 0;
    for (ssize_t added; (added = read(terminal, shown + length, sizeof shown - 1 - length)) > 0;)
        length += (size_t)added;
    shown[length] = '\0';
    close(terminal);
    return shown;
}

static void long_work_shows_a_bar_on_a_terminal_and_wipes_it(void **state)
{
    (void)state;
    static const char *const commands[] = {
        LOCATE " 2>&9" READ_LATE,
        RASTER " -o - 2>&9" READ_LATE,
        PATH " 2>&9" READ_LATE,
        SITES " 2>&9" READ_LATE,
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *const shown = shown_by(commands[i]);
        assert_mentions(shown, "writing [");
        if (tests_windows()) continue; // Its console wipes with escape sequences of its own.
        assert_null(strchr(shown, '\n'));
        assert_string_equal(shown + strlen(shown) - strlen("    \r"), "    \r");
    }
}

static void a_log_gets_no_bar(void **state)
{
    (void)state;
    assert_done(run(LOCATE READ_LATE));
}

static void an_array_goes_down_a_pipe_but_not_to_a_terminal(void **state)
{
    (void)state;
    assert_done(run(RASTER " -o whole.npy && " RASTER " -o - | cmp - whole.npy"));
    assert_done(run(RASTER " -o - | voroflood graph --raster - --backend cpu"));
    assert_printed("site_a,site_b,length\n0,1,");
    assert_mentions(shown_by(RASTER " -o - >&9 2>&9; test $? = 2"), "not for a terminal");
}

static void a_closed_pipe_ends_the_work(void **state)
{
    (void)state;
    assert_done(run("(" LOCATE "; echo $? >status) | head -n 1"));
    assert_file_holds("out", "agent,region,distance\n");
    assert_file_holds("status", "141\n");

    // Some parents leave the signal ignored, and then it is the write that fails.
    if (tests_windows()) return;
    assert_failed(run("trap '' PIPE; (" LOCATE "; echo $? >status) | true; exit $(cat status)"), 1,
                  "cannot write standard output: Broken pipe");
}

#define ONLY_OLD_FILES "old.csv\nold.png\nold\nold\n"

static void ctrl_c_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "raster few.csv --size 32768x32768 -o work/old.png",
        "locate few.csv many.csv --nearest 4096 -o work/old.csv",
    };
    assert_done(run("mkdir work && echo old >work/old.png && echo old >work/old.csv"));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_done(run("(until ls -A work | grep -q voroflood; do sleep 0.01; done; kill -INT "
                        "$(cat pid)) & sh -c 'echo $$ >pid; exec voroflood %s --backend cpu'; "
                        "echo $?; wait; ls -A work; cat work/*",
                        commands[i]));
        // Wine gives the last byte of Windows' status for Ctrl+C.
        assert_file_holds("out", tests_windows() ? "58\n" ONLY_OLD_FILES : "130\n" ONLY_OLD_FILES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_work_shows_a_bar_on_a_terminal_and_wipes_it),
        cmocka_unit_test(a_log_gets_no_bar),
        cmocka_unit_test(an_array_goes_down_a_pipe_but_not_to_a_terminal),
        cmocka_unit_test(a_closed_pipe_ends_the_work),
        cmocka_unit_test(ctrl_c_leaves_the_old_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, write_inputs, scratch_leave);
}
