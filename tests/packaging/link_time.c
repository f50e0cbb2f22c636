// A game that has the compiler inline all that it can of a call whose arithmetic could be fused.
#include <voroflood/map.h>

__attribute__((flatten)) int main(void)
{
    const volatile float x = 3, y = 4;
    return vf_map_link_between((vf_point){0, 0}, (vf_point){x, y}).cost != 5;
}
