# An ICD manifest is one line: the library to load. This folder's names the one in the build tree, and is
# alone in it, because Khronos's loader reads every manifest of a folder.
configure_file(
  input: 'clinker.icd.in',
  output: 'clinker.icd',
  configuration: {'library': icd_library.full_path()},
)
icd_manifest = meson.current_build_dir() / 'clinker.icd'
meson.add_devenv({'OCL_ICD_VENDORS': meson.current_build_dir()})

installed_manifest = configure_file(
  input: 'clinker.icd.in',
  output: 'clinker.icd.installed',
  configuration: {'library': get_option('prefix') / get_option('libdir') / 'libclinker-opencl.so'},
)
install_data(installed_manifest, rename: 'clinker.icd', install_dir: get_option('sysconfdir') / 'OpenCL/vendors')
