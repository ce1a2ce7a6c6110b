# Writes OUTPUT, a C file that holds MODULES: Lua files under SOURCE_DIR, separated by commas. Its
# one function is named FUNCTION, and declared in HEADER. With a COMPILER, it holds their bytecode.
string(REPLACE "," ";" files ${MODULES})

set(arrays "")
set(cases "")
foreach(file ${files})
  string(REGEX REPLACE "\\.lua$" "" module ${file})
  string(REPLACE "/" "_" array ${module})
  string(REPLACE "/" "." module ${module})
  set(input ${SOURCE_DIR}/${file})
  if(COMPILER)
    execute_process(COMMAND ${COMPILER} ${input} =tilth/${module}.lua ${OUTPUT}.luac
      COMMAND_ERROR_IS_FATAL ANY)
    set(input ${OUTPUT}.luac)
  endif()
  file(READ ${input} bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes ${bytes})
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes ${bytes})
  string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}};\n")
  string(APPEND cases
    "    if (strcmp(name, \"${module}\") == 0)\n"
    "        return *size = sizeof ${array}, (const char *)${array};\n")
endforeach()

file(WRITE ${OUTPUT}
  "#include \"${HEADER}\"\n#include <string.h>\n${arrays}\n"
  "const char *${FUNCTION}(const char *name, size_t *size) {\n${cases}    return NULL;\n}\n")
