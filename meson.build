project('rewrite-scan', 'c', version: '0.1.0', meson_version: '>=0.62',
        default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', '-DRS_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
                             '-Wformat=2', '-Wvla', '-Wno-missing-field-initializers'),
  language: 'c')

llvm_prefix = get_option('llvm_prefix') != '' ? get_option('llvm_prefix') : '/usr/lib/llvm-14'
libclang = declare_dependency(
  dependencies: cc.find_library('clang', dirs: llvm_prefix / 'lib'),
  include_directories: include_directories(llvm_prefix / 'include', is_system: true))
glib = dependency('glib-2.0', version: '>=2.68', include_type: 'system')
cjson = dependency('libcjson', include_type: 'system')
includes = include_directories('include', 'src')

library_sources = files(run_command('find', 'src', '-name', '*.c', '-not', '-path', 'src/cli/*',
  '-not', '-path', 'src/lsp/*', check: true).stdout().split())
program_sources = files(run_command('find', 'src', '-name', '*.c', '(', '-path', 'src/cli/*', '-o',
  '-path', 'src/lsp/*', ')', check: true).stdout().split())
foreach folder : run_command('find', 'src', '-name', 'meson.build', '-printf', '%h\n', check: true).stdout().split()
  subdir(folder)
endforeach

core = static_library('core', library_sources, include_directories: includes,
                      dependencies: [libclang, glib, cjson], gnu_symbol_visibility: 'hidden')
core_dependency = declare_dependency(link_with: core, include_directories: includes,
                                     dependencies: [libclang, glib, cjson])
if program_sources.length() > 0
  program = executable('rewrite-scan', program_sources, dependencies: core_dependency)
endif

check = dependency('check', required: get_option('tests'))
foreach source : run_command('find', 'tests/unit', '-name', '*_test.c', check: true).stdout().split()
  name = import('fs').stem(source)
  test(name, executable(name, source, dependencies: [core_dependency, check],
                        build_by_default: false), suite: 'unit')
endforeach
