find_package(Qt6 REQUIRED COMPONENTS LinguistTools)

# Each jobdeck_LANGUAGE.ts here is compiled into whatever links jobdeck_translations.
file(GLOB catalogues CONFIGURE_DEPENDS jobdeck_*.ts)
set(source_folders app engine models ui)
list(TRANSFORM source_folders PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_target(lupdate)
foreach(catalogue IN LISTS catalogues)
    cmake_path(GET catalogue STEM name)
    set(binary ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
    add_custom_command(OUTPUT ${binary} DEPENDS ${catalogue} COMMAND Qt6::lrelease -silent ${catalogue} -qm ${binary})
    list(APPEND binaries ${binary})
    # The sources are in English, which therefore needs only its plurals.
    add_custom_command(TARGET lupdate POST_BUILD COMMAND_EXPAND_LISTS
        COMMAND Qt6::lupdate -no-obsolete -locations none $<$<STREQUAL:${name},jobdeck_en>:-pluralonly>
            ${source_folders} -ts ${catalogue})
endforeach()
add_custom_target(lrelease DEPENDS ${binaries})

add_library(jobdeck_translations OBJECT)
target_link_libraries(jobdeck_translations PRIVATE Qt6::Core)
add_dependencies(jobdeck_translations lrelease)
set(resource_list "")
foreach(binary IN LISTS binaries)
    cmake_path(GET binary FILENAME file)
    string(APPEND resource_list "<file>${file}</file>")
endforeach()
file(CONFIGURE OUTPUT translations.qrc CONTENT "<RCC><qresource prefix=\"/translations\">${resource_list}</qresource></RCC>")
add_custom_command(OUTPUT translations.cpp DEPENDS ${binaries} ${CMAKE_CURRENT_BINARY_DIR}/translations.qrc
    COMMAND Qt6::rcc --name translations --output translations.cpp translations.qrc)
target_sources(jobdeck_translations PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/translations.cpp)
set_target_properties(jobdeck_translations PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)
