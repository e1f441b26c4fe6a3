find_package(Qt6 REQUIRED COMPONENTS Widgets)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
get_target_property(qt_include_dirs Qt6::Core INTERFACE_INCLUDE_DIRECTORIES)
find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h HINTS ${qt_include_dirs} REQUIRED)

jobdeck_library(ui . jobdeck_models jobdeck_script Qt6::Widgets ${QSCINTILLA_LIBRARY})
target_include_directories(jobdeck_ui SYSTEM PUBLIC ${QSCINTILLA_INCLUDE_DIR})
