// Stands in for libFuzzer: runs a target once on each file that is named.
#include "fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    require(argc > 1);
    for (int i = 1; i < argc; i++) {
        static uint8_t bytes[1 << 20];
        FILE *const file = fopen(argv[i], "rb");
        require(file);
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        require(feof(file));
        fclose(file);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    return 0;
}
