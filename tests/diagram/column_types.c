// Compiles, as C and as C++, only if VF_COLUMN takes a member of the type MEMBER_TYPE.
#include <voroflood/voroflood.h>

#ifdef __cplusplus
enum class side : uint8_t {
    RED
};
#else
typedef enum side {
    RED
} side;
#endif

#ifndef MEMBER_TYPE
#define MEMBER_TYPE int
#endif

static struct {
    side team;
    bool is_alive;
    MEMBER_TYPE health;
} units[2];

vf_column columns[] = {VF_COLUMN(units, team), VF_COLUMN(units, is_alive),
                       VF_COLUMN(units, health)};
