# Holds a target to IEEE arithmetic, whatever flags a parent project has.
function(tilth_use_exact_floats target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
    return()
  endif()
  # A fused multiply-add rounds once where a multiply and an add round twice: different bits.
  # It is turned off twice, since Clang warns of the setting that -fno-fast-math finds, and resets it.
  target_compile_options(${target} PRIVATE
    "SHELL:-ffp-contract=off -fno-fast-math" -ffp-contract=off -fno-math-errno)
endfunction()

# The settings of every target in the project. They are private, so a parent project keeps its own.
function(tilth_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  tilth_use_exact_floats(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla
    $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion> $<$<BOOL:${TILTH_WERROR}>:-Werror>)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # There ptrdiff_t is no wider than a tile's unsigned coordinate, which is under 2^16.
    target_compile_options(${target} PRIVATE -Wno-sign-conversion)
  endif()
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # Its isfinite would set that warning off, and GCC cannot align the stack there for AVX.
    target_compile_options(${target} PRIVATE -Wno-float-conversion -Wa,-muse-unaligned-vector-move)
  endif()
  if(TILTH_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${TILTH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${TILTH_SANITIZE})
  endif()
endfunction()
