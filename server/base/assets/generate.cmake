# Writes assets.c, at build time. The assembler includes the bytes, which is far quicker than
# compiling them as arrays. Copies are named by their hash, so only changed files are compressed.
cmake_minimum_required(VERSION 3.25)
include(${assets_dir}/inputs.cmake)
set(ENV{SOURCE_DATE_EPOCH} 0) # keeps the time of the build out of the gzip headers
set(copies ${assets_dir}/copies)
file(GLOB stale_copies ${copies}/*)
file(MAKE_DIRECTORY ${copies})
set(code "#include \"server/base/assets/assets.h\"\n\n")
set(blob_count 0)

# Adds the file's bytes to `code`, and sets `span` to a cc_span initialiser for them.
macro(include_bytes path span)
  math(EXPR blob_count "${blob_count} + 1")
  set(symbol cavecast_asset_${blob_count})
  file(SIZE ${path} size)
  string(APPEND code "extern const uint8_t ${symbol}[];\n"
         "__asm__(\".pushsection .rodata; .globl ${symbol}; ${symbol}: \"\n"
         "        \".incbin \\\"${path}\\\"; .byte 0; .popsection\");\n")
  set(${span} "{${symbol}, ${size}}")
  list(REMOVE_ITEM stale_copies ${path})
endmacro()

# Scripts lose their indentation and the comments that start a line, which are over a third of their
# size. That goes for the lines of a template literal too.
function(prepare source target)
  if(source MATCHES "\\.js$")
    file(READ ${source} text)
    string(REGEX REPLACE "\n */\\*\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "\n" text "\n${text}")
    string(REGEX REPLACE "\n *(//[^\n]*)?" "\n" text "${text}")
    file(WRITE ${target} "${text}")
  else()
    file(COPY_FILE ${source} ${target})
  endif()
endfunction()

macro(add_table table folder files compress)
  set(rows "")
  foreach(source IN LISTS ${files})
    file(RELATIVE_PATH name ${source_dir}/${folder} ${source})
    prepare(${source} ${copies}/new)
    file(SHA1 ${copies}/new hash)
    string(SUBSTRING ${hash} 0 12 hash)
    set(copy ${copies}/${hash})
    file(RENAME ${copies}/new ${copy})
    include_bytes(${copy} plain)
    set(gzip "{NULL, 0}")
    if(${compress})
      if(NOT EXISTS ${copy}.gz)
        file(ARCHIVE_CREATE OUTPUT ${copy}.new PATHS ${copy} FORMAT raw
             COMPRESSION GZip COMPRESSION_LEVEL 9)
        file(RENAME ${copy}.new ${copy}.gz)
      endif()
      include_bytes(${copy}.gz gzip)
    endif()
    string(APPEND rows "    {\"${name}\", ${plain}, ${gzip}, \"${hash}\"},\n")
  endforeach()
  string(APPEND code "\nconst asset ${table}[] = {\n${rows}    {0},\n};\n\n")
endmacro()

add_table(WEB_ASSETS web_client web_files TRUE)
add_table(CAVE_ASSETS caves cave_files FALSE)
file(WRITE ${assets_dir}/assets.c "${code}")
if(stale_copies)
  file(REMOVE ${stale_copies})
endif()
