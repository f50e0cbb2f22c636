# A script that writes a file's bytes to OUTPUT as a C array, with a NUL after them.
#   cmake -D INPUT=<file> -D NAME=<array> -D OUTPUT=<file> -P EmbedFile.cmake
cmake_minimum_required(VERSION 3.21)

file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(................................)" "\\1\n" digits ${digits})
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes ${digits})
file(WRITE ${OUTPUT} "const unsigned char ${NAME}[] = {\n${bytes}0};\n")
