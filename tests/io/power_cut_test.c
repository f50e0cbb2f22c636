// No test can cut the power, so this program has its own fsync, which notes what would survive.
#include "bake/folder.h"
#include "io/scratch.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct disk_log {
    const char *name; // The file's final one.
    bool is_failing;
    off_t safe_size;   // What was synced before the file had that name.
    bool is_name_safe; // A folder was synced after.
} disk_log;

static disk_log disk;

int fsync(int fd)
{
    struct stat file;
    assert_int_equal(fstat(fd, &file), 0);
    const bool is_named = access(disk.name, F_OK) == 0;
    if (S_ISREG(file.st_mode) && !is_named) disk.safe_size = file.st_size;
    if (S_ISDIR(file.st_mode) && is_named) disk.is_name_safe = true;
    if (disk.is_failing) errno = EIO;
    return disk.is_failing ? -1 : 0;
}

static bool write_file(const char *path, io_error *error)
{
    io_output output;
    return io_output_open(&output, path, error) &&
           io_output_close(&output, io_output_print(&output, error, "new"), error);
}

static void a_file_is_on_the_disk_before_it_has_its_name(void **state)
{
    (void)state;
    disk = (disk_log){.name = "result"};
    assert_true(write_file("result", &(io_error){""}));
    assert_int_equal(disk.safe_size, 3);
}

static void a_file_that_the_disk_loses_replaces_nothing(void **state)
{
    (void)state;
    scratch_write_text("kept", "old");
    const size_t files = scratch_count_files();
    disk = (disk_log){.name = "kept", .is_failing = true};
    io_error error;
    assert_false(write_file("kept", &error));
    assert_string_equal(error.message, "cannot write kept: Input/output error");
    assert_file_holds("kept", "old");
    assert_int_equal(scratch_count_files(), files);
    assert_true(write_file("/dev/null", &error));
}

static void a_bakes_claim_is_on_the_disk_first_and_each_file_before_its_name(void **state)
{
    (void)state;
    bake_settings settings = bake_default_settings();
    settings.width = settings.height = 16;
    bake_tiling tiling;
    io_error error;
    assert_true(bake_plan_tiles(&settings, &tiling, &error));

    const bake_folder folder = {"bake", &tiling};
    disk = (disk_log){.name = "bake/bake.json"};
    assert_true(bake_claim_folder(&folder, &error));
    assert_true(disk.safe_size > 0 && disk.is_name_safe);

    disk = (disk_log){.name = "bake/layer/tile"};
    bake_temp_file temp;
    assert_true(bake_open_file(&folder, "layer/tile", &temp, &error));
    assert_true(bake_close_file(&temp, io_output_print(&temp.output, &error, "new"), &error));
    assert_int_equal(disk.safe_size, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_on_the_disk_before_it_has_its_name),
        cmocka_unit_test(a_file_that_the_disk_loses_replaces_nothing),
        cmocka_unit_test(a_bakes_claim_is_on_the_disk_first_and_each_file_before_its_name),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
