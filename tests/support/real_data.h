// Other people's data, from the folder that VOROFLOOD_DATA_DIR names.
#ifndef TESTS_SUPPORT_REAL_DATA_H
#define TESTS_SUPPORT_REAL_DATA_H

#include "support/cases.h"

/// Reads a table of sites such as "places.csv" as the command line would, in its default bounds.
scene scene_from_data(const char *file);

#endif
