# Bundles web_client/ into ${site_dir}: index.html and the icons, and under
# app/HASH/ every script, style and font, and the cards' art. Included by generate.cmake.
set(client_dir ${source_dir}/web_client)
set(bundle_dir ${assets_dir}/bundle)
file(REMOVE_RECURSE ${bundle_dir} ${site_dir})

function(bundle)
  # Identifiers keep their names, so that a stack trace can be read. OBS 28 has Chromium 103.
  execute_process(
    COMMAND ${esbuild} ${ARGN} --bundle --minify-whitespace --minify-syntax --target=chrome103
            --charset=utf8 --outdir=${bundle_dir} --log-level=warning
    WORKING_DIRECTORY ${client_dir} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# A screen keeps its path, by which main.js loads it. esbuild makes a file for each set of entries
# that share code; injecting a first visit's modules into all of them makes those one file.
file(GLOB entries RELATIVE ${client_dir} ${client_dir}/screens/*/index.js)
if(extra_module)
  list(APPEND entries extra=${extra_module})
endif()
bundle(main.js ${entries} --inject:main.js --inject:screens/lobby/index.js --splitting --format=esm
       --outbase=. --chunk-names=[name]-[hash] --metafile=${assets_dir}/bundle.json)

# main.js is left as an import of that file, which the page asks for without waiting to see so.
file(READ ${bundle_dir}/main.js main)
string(REGEX MATCH "chunk-[A-Z0-9]+\\.js" first_visit "${main}")

# esbuild would start that file from any other entry inside it, and so run it out of order.
file(READ ${assets_dir}/bundle.json report)
file(RELATIVE_PATH output ${client_dir} ${bundle_dir}/${first_visit})
string(JSON first_modules GET "${report}" outputs ${output} inputs)
string(REGEX MATCHALL "entryPoint\": \"[^\"]+" entries "${report}")
list(TRANSFORM entries REPLACE ".*\"" "")
list(REMOVE_ITEM entries main.js screens/lobby/index.js)
foreach(entry IN LISTS entries)
  if(first_modules MATCHES "\"${entry}\"")
    message(FATAL_ERROR "${entry} is loaded on a first visit, so it needs no import()")
  endif()
endforeach()

# One sheet, in the order of the layers, so that a later layer's rule wins a tie.
set(imports "")
foreach(layer lib engine games widgets screens)
  file(GLOB_RECURSE sheets ${client_dir}/${layer}/*.css)
  foreach(sheet IN LISTS sheets)
    string(APPEND imports "@import \"${sheet}\";\n")
  endforeach()
endforeach()
file(WRITE ${assets_dir}/style.css "${imports}")
bundle(${assets_dir}/style.css --loader:.woff2=file --asset-names=[name])

file(COPY ${client_dir}/card_art DESTINATION ${bundle_dir})

file(GLOB_RECURSE bundled RELATIVE ${bundle_dir} ${bundle_dir}/*)
set(digests "")
foreach(name IN LISTS bundled)
  file(SHA1 ${bundle_dir}/${name} digest)
  string(APPEND digests "${name} ${digest}\n")
endforeach()
string(SHA1 digest "${digests}")
string(SUBSTRING ${digest} 0 12 digest)
set(app app/${digest})

# It goes inside the page, as it is what deals with a file that fails to load.
bundle(boot.js --format=iife --minify-identifiers)
file(READ ${bundle_dir}/boot.js boot)
file(REMOVE ${bundle_dir}/boot.js)
string(STRIP "${boot}" boot)

configure_file(${client_dir}/index.html ${site_dir}/index.html @ONLY)
# open_link.js has no hash, as a relay of another version may serve the page that asks for it.
file(COPY ${client_dir}/icon.svg ${client_dir}/icons ${client_dir}/open_link.js
     DESTINATION ${site_dir})
file(MAKE_DIRECTORY ${site_dir}/app)
file(RENAME ${bundle_dir} ${site_dir}/${app})
