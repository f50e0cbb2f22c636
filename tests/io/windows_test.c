// Files among Windows' drives, names and locks.
#include "io/input.h"
#include "io/scratch.h"

#include <windows.h>

static void replace(const char *path)
{
    io_output output = scratch_start_output(path);
    assert_true(io_output_close(&output, true, &(io_error){""}));
}

static void a_temporary_file_is_in_its_targets_folder(void **state)
{
    (void)state;
    assert_true(io_make_folder("inner"));
    char full[IO_PATH_SIZE];
    GetFullPathNameA("inner\\full", sizeof full, full, NULL);
    const char on_drive[] = {full[0], ':', 'o', 'n', '\0'};

    const size_t files = scratch_count_files();
    const char *const paths[] = {"inner\\relative", "inner\\relative", full, full, on_drive};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        io_output output = scratch_start_output(paths[i]);
        assert_int_equal(scratch_count_files(), files + (paths[i] == on_drive));
        assert_true(io_output_close(&output, true, &(io_error){""}));
        assert_file_holds(paths[i], "new");
    }
}

static void a_file_is_found_beside_another_in_any_kind_of_path(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a", "b"},
        {"D:a", "D:b"},
        {"D:\\maps/old\\a", "D:\\maps/old\\b"},
        {"\\\\studio\\maps\\a", "\\\\studio\\maps\\b"},
    };
    char path[IO_PATH_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(io_path_beside(cases[i][0], "b", path), cases[i][1]);
}

static void names_are_utf8(void **state)
{
    (void)state;
    replace("gr\u00FCn \u5730\u56F3 \U0001F5FA");
    replace("gr\u00FCn \u5730\u56F3 \U0001F5FA");
    assert_true(DeleteFileW(L"gr\u00FCn \u5730\u56F3 \U0001F5FA"));

    io_error error;
    assert_false(io_output_open(&(io_output){0}, "what?.csv", &error));
    assert_string_equal(error.message, "cannot write what?.csv: Windows does not allow that name");
}

// The C library opens a file as a spreadsheet does, with no leave to delete it.
static void a_file_that_another_program_holds_is_refused_and_kept(void **state)
{
    (void)state;
    scratch_write_text("held", "old");
    const size_t files = scratch_count_files();
    io_output late = scratch_start_output("held");
    FILE *const holder = fopen("held", "rb");
    io_error error;
    assert_false(io_output_close(&late, true, &error));
    assert_mentions(error.message, "cannot write held: ");
    assert_false(io_output_open(&(io_output){0}, "held", &error));
    assert_string_equal(error.message, "cannot write held: Another program has it open");
    fclose(holder);
    assert_file_holds("held", "old");
    assert_int_equal(scratch_count_files(), files);
}

static DWORD WINAPI close_soon(void *file)
{
    Sleep(30);
    return (DWORD)fclose(file);
}

static void a_rename_outwaits_a_virus_scanner(void **state)
{
    (void)state;
    scratch_write_text("scanned", "new");
    const HANDLE scanner = CreateThread(NULL, 0, close_soon, fopen("scanned", "rb"), 0, NULL);
    assert_true(io_rename("scanned", "renamed"));
    WaitForSingleObject(scanner, INFINITE);
    CloseHandle(scanner);
    assert_file_holds("renamed", "new");
}

static void an_input_may_have_more_than_4_gb(void **state)
{
    (void)state;
    const LARGE_INTEGER size = {.QuadPart = 5000000000};
    const HANDLE file = CreateFileA("large", GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    assert_true(SetFilePointerEx(file, size, NULL, FILE_BEGIN) && SetEndOfFile(file));
    CloseHandle(file);

    io_input input;
    assert_true(io_input_open(&input, "large", &(io_error){""}));
    assert_int_equal(io_input_max_remaining(&input), size.QuadPart);
    io_input_close(&input);
}

static void nul_is_a_device_but_no_terminal(void **state)
{
    (void)state;
    io_output output = scratch_start_output("NUL");
    assert_false(output.is_temporary || output.file == stdout || io_is_terminal(output.file));
    assert_true(io_output_close(&output, true, &(io_error){""}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_temporary_file_is_in_its_targets_folder),
        cmocka_unit_test(a_file_is_found_beside_another_in_any_kind_of_path),
        cmocka_unit_test(names_are_utf8),
        cmocka_unit_test(a_file_that_another_program_holds_is_refused_and_kept),
        cmocka_unit_test(a_rename_outwaits_a_virus_scanner),
        cmocka_unit_test(an_input_may_have_more_than_4_gb),
        cmocka_unit_test(nul_is_a_device_but_no_terminal),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
