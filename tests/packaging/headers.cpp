// The headers compile as C++, and what they declare links from it.
#include <voroflood/voroflood.h>

const char *const voroflood_version = vf_version();
