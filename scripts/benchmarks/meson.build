executable('load-libclang', 'load_libclang.c', dependencies: libclang, build_by_default: false)
executable('library-call', 'library_call.c', link_with: shared, dependencies: glib,
           include_directories: includes, build_by_default: false)
