executable('load-libclang', 'load_libclang.c', dependencies: cc.find_library('dl', required: false),
           c_args: '-DLIBCLANG_FILE="@0@"'.format(libclang_file), build_by_default: false)
executable('library-call', 'library_call.c', link_with: shared, dependencies: glib,
           include_directories: includes, build_by_default: false)
