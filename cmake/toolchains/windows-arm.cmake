# Builds for Windows on Arm with Zig's Clang and its MinGW. ZIG in the environment is the program.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target aarch64-windows-gnu)
set(CMAKE_C_FLAGS_INIT -fno-sanitize=undefined) # Zig turns it on in code that is not optimized.
