// Prints what the compiler does to floats, for a target where the whole library is not built.
#include "cpu/float_probe.h"

#include <stdio.h>

int main(void)
{
    const char *const fault = vf_probe_floats();
    puts(fault ? fault : "exact");
}
