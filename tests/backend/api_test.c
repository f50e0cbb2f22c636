// The library's own declarations of OpenCL follow those of Khronos here. C lets a type or a macro
// be defined again only in the same way, so one that differs does not compile.
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "opencl/api.h"
#include "support/unit.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define COMPARE(result, name, ...)                                                                 \
    assert_true(_Generic(&name, result(VF_CL_CALL *)(__VA_ARGS__) : true, default : false));

static void each_function_has_the_type_that_khronos_gives_it(void **state)
{
    (void)state;
    VF_OPENCL_FUNCTIONS(COMPARE)
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_has_the_type_that_khronos_gives_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
