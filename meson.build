project('rewrite-scan', 'c', version: '0.2.0', meson_version: '>=0.63',
        default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release',
                          'pkgconfig.relocatable=true'])

fs = import('fs')
cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', '-DRS_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
                             '-Wformat=2', '-Wvla', '-Wno-missing-field-initializers'),
  language: 'c')

# ---- libclang has no pkg-config file: try each place as [headers, libraries] ----

llvm_places = []
llvm_prefixes = [get_option('llvm_prefix')]
if get_option('llvm_prefix') == ''
  llvm_prefixes = []
  llvm_configs = ['llvm-config']
  foreach age : range(17)
    llvm_configs += 'llvm-config-@0@'.format(30 - age)
    llvm_prefixes += '/usr/lib/llvm-@0@'.format(30 - age)
  endforeach
  foreach name : llvm_configs
    answer = run_command('env', name, '--includedir', '--libdir', check: false)
    if answer.returncode() == 0
      llvm_places += [answer.stdout().strip().split('\n')]
    endif
  endforeach
  # Homebrew keeps LLVM off PATH.
  answer = run_command('env', 'brew', '--prefix', 'llvm', check: false)
  if answer.returncode() == 0
    llvm_prefixes = [answer.stdout().strip()] + llvm_prefixes
  endif
  llvm_prefixes += ['/usr/local', '/usr']
endif
foreach prefix : llvm_prefixes
  llvm_places += [[prefix / 'include', prefix / 'lib'], [prefix / 'include', prefix / 'lib64']]
endforeach

llvm_libdir = ''
foreach place : llvm_places
  if fs.exists(place[0] / 'clang-c/Index.h') and (fs.exists(place[1] / 'libclang.so') or
                                                  fs.exists(place[1] / 'libclang.dylib'))
    llvm_libdir = place[1]
    clang_headers = place[0] / 'clang-c'
    # Only its headers: the library is loaded at run time.
    libclang = declare_dependency(
      include_directories: include_directories(place[0], is_system: true))
    break
  endif
endforeach
if llvm_libdir == ''
  error('libclang and its clang-c headers were not found. Install them (Debian: libclang-dev;',
        'Homebrew: llvm), or name their folder with -Dllvm_prefix=DIR.')
endif
# The last that exists. The name with a version outlasts the package of the headers.
foreach name : ['libclang.dylib', 'libclang.so', 'libclang.so.1']
  if fs.exists(llvm_libdir / name)
    libclang_file = llvm_libdir / name
  endif
endforeach
summary('libclang', libclang_file)
configure_file(output: 'libclang_calls.h', capture: true,
               command: [find_program('src/read/clang/list_calls.py'), clang_headers])

# The library starts the program as its worker.
libdir_to_bindir = run_command(
  find_program('python3'), '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
  get_option('prefix') / get_option('bindir'), get_option('prefix') / get_option('libdir'),
  check: true).stdout().strip()
own_places = ['-DRS_BUILT_WITH_LIBCLANG="@0@"'.format(libclang_file),
              '-DRS_LIBDIR_TO_BINDIR="@0@"'.format(libdir_to_bindir)]

glib = dependency('glib-2.0', version: '>=2.68', include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
cjson = dependency('libcjson', include_type: 'system')
libraries = [libclang, glib, gmodule, cjson, cc.find_library('dl', required: false)]
includes = include_directories('.', 'include', 'src')

# ---- The library and the program ----

subdir('src')

core = static_library('core', library_sources, include_directories: includes, c_args: own_places,
                      dependencies: libraries, gnu_symbol_visibility: 'hidden', pic: true)
core_dependency = declare_dependency(link_with: core, include_directories: includes,
                                     dependencies: libraries)
shared = shared_library('rewrite-scan', link_whole: core, dependencies: libraries,
                        soversion: 1, install: true)
# The program holds its own copy of the core, so it runs from any prefix and loads one file less.
# It is given only the public headers.
program = executable('rewrite-scan', program_sources, link_with: core,
                     include_directories: 'include', dependencies: [glib, cjson],
                     install: true)

# The program writes these itself, so a cross build goes without them.
if meson.can_run_host_binaries()
  custom_target('schema', output: 'rewrite-scan.schema.json', command: [program, '--schema'],
                capture: true, install: true, install_dir: get_option('datadir') / 'rewrite-scan')
  subdir('packaging')
endif
install_subdir('include/rewrite-scan', install_dir: get_option('includedir'))
install_man('docs/rewrite-scan.1')
import('pkgconfig').generate(
  name: 'rewrite-scan', description: 'A model of the Objective-C in source and in rewriter output',
  libraries: ['-L${libdir}', '-Wl,-rpath,${libdir}', '-lrewrite-scan'])

subdir('tests')
subdir('scripts/benchmarks')
