# Sets `simd` to the variants that the target has besides portable C, and NAME_flags for each.
# VECTOR is AVX2 or NEON, so that one target serves both halves of a universal build.
include(CheckCSourceCompiles)

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR often names the machine that runs it.
function(ask_compiler answer condition)
  set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/kernels)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("#include \"simd/target.h\"
    #if !(${condition})
    #error
    #endif
    extern int holds;" ${answer})
endfunction()

ask_compiler(VOROFLOOD_HAS_VECTOR "defined(VF_HAS_AVX2) || defined(VF_HAS_NEON)")
ask_compiler(VOROFLOOD_HAS_AVX2 "defined(VF_HAS_AVX2)")
ask_compiler(VOROFLOOD_HAS_AVX512 "defined(VF_HAS_AVX512)")
set(simd "")
foreach(variant VECTOR AVX512)
  if(VOROFLOOD_HAS_${variant})
    list(APPEND simd ${variant})
  endif()
endforeach()

if(XCODE OR CMAKE_OSX_ARCHITECTURES MATCHES ";") # Xcode picks its architectures as it builds.
  set(VECTOR_flags "SHELL:-Xarch_x86_64 -mavx2" -Wno-unused-command-line-argument)
elseif(VOROFLOOD_HAS_AVX2 AND MSVC)
  set(VECTOR_flags /arch:AVX2)
  set(AVX512_flags /arch:AVX512)
elseif(VOROFLOOD_HAS_AVX2)
  set(VECTOR_flags -mavx2)
  set(AVX512_flags -mavx512vl -mavx512bw -mavx512dq -mavx512cd -mbmi -mbmi2)
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    list(APPEND AVX512_flags -mprefer-vector-width=256)
  elseif(MINGW) # GCC spills vectors to a stack that it has not aligned.
    list(APPEND VECTOR_flags -Wa,-muse-unaligned-vector-move)
    list(APPEND AVX512_flags -Wa,-muse-unaligned-vector-move)
  endif()
endif()
