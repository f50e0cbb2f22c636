# Builds for 64-bit Windows with clang-cl, and runs the tests under Wine. Microsoft's SDK is in no
# package, so the headers and the import libraries are Wine's. MinGW adds thread-local storage.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
find_program(CMAKE_C_COMPILER NAMES clang-cl clang-cl-14)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(headers /usr/include/wine/wine)
set(imports /usr/lib/x86_64-linux-gnu/wine/x86_64-windows)
set(CMAKE_C_FLAGS_INIT "/GS- /Zl -D_UCRT -imsvc${headers}/msvcrt -imsvc${headers}/windows")
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
set(libraries "${imports}/libucrtbase.a ${imports}/libkernel32.a ${imports}/libwinecrt0.a \
/usr/x86_64-w64-mingw32/lib/libmingw32.a")
set(CMAKE_EXE_LINKER_FLAGS_INIT "/manifest:no /entry:mainCRTStartup ${libraries}")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "/manifest:no /noentry ${libraries}")
set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")
