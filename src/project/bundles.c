/* Finding the binary in a bundle. The binaries themselves are asked, and not Info.plist, which
 * comes in several formats and says no more than they do. */
#include "project/bundles.h"

#include "project/files.h"
#include "read/macho/container.h"
#include "read/macho/reader.h"

typedef struct {
    rs_arena *arena;
    rs_names paths;
} path_list;

static bool add_path(const rs_visit *entry, void *data) {
    path_list *list = data;
    if (entry->kind == RS_VISIT_FILE || entry->kind == RS_VISIT_FOLDER)
        RS_APPEND(list->arena, list->paths, rs_copy_bytes(list->arena, entry->path));
    return false;
}

rs_names rs_paths_in(rs_arena *arena, const char *folder) {
    path_list list = {arena};
    rs_walk(folder, add_path, &list);
    return list.paths;
}

static rs_binary open_file(rs_arena *arena, const char *path, const char *arch) {
    g_autoptr(GMappedFile) mapped =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    rs_region file = {0};
    if (mapped)
        file = (rs_region){g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)};
    if (!rs_is_binary(path, file.at, file.size))
        return (rs_binary){0};
    g_autoptr(rs_arena) scratch = rs_arena_new();
    rs_arch_slice slice = rs_find_slice(scratch, file, arch);
    rs_binary binary = {rs_copy_bytes(arena, path), slice.arch,
                        rs_content_of(file) == RS_CONTENT_ARCHIVE && !slice.refusal &&
                            !slice.damage};
    if (arch && slice.refusal) /* another slice still tells its kind and its platform */
        slice = rs_find_slice(scratch, file, NULL);
    RS_EACH (member, slice.members) {
        binary.foreign &= rs_content_of(member->bytes) == RS_CONTENT_OTHER;
        if (rs_content_of(member->bytes) == RS_CONTENT_MACH_O) {
            g_autoptr(rs_macho) macho = rs_macho_open(arena, member->bytes);
            binary.header = *rs_macho_header_of(macho);
            break;
        }
    }
    return binary;
}

/* X.framework/X, X.app/X, X.app/Contents/MacOS/X. If the bundle was renamed, any such file. */
static rs_binary open_bundle(rs_arena *arena, const char *bundle, const char *name,
                             const char *arch) {
    static const char *const places[] = {"", "Contents/MacOS", "Versions/Current", "Versions/A"};
    g_autofree char *stem = g_strndup(name, (size_t)(strrchr(name, '.') - name));
    rs_binary binary = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !binary.path; i++) {
        g_autofree char *path = g_build_filename(bundle, places[i], stem, NULL);
        binary = open_file(arena, path, arch);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !binary.path; i++) {
        g_autofree char *folder = g_build_filename(bundle, places[i], NULL);
        rs_names paths = rs_paths_in(arena, folder);
        RS_EACH (path, paths) {
            rs_binary other =
                strchr(rs_file_name(path), '.') ? (rs_binary){0} : open_file(arena, path, arch);
            /* A framework may bring tools along. */
            if (!binary.path &&
                (other.header.kind != RS_EXECUTABLE || !g_str_has_suffix(name, ".framework")))
                binary = other;
        }
    }
    return binary;
}

/* A target links its platform's library whatever slices that has. Without a target, the slice
 * decides, and then iOS devices come first. */
static int fitness(const rs_binary *binary, const char *sdk) {
    static const char *const platforms[][2] = {
        {"macosx", "macos"}, {"appletv", "tvos"}, {"watch", "watchos"}, {"xr", "visionos"}};
    const char *platform = "ios";
    for (size_t i = 0; sdk && i < G_N_ELEMENTS(platforms); i++)
        if (g_str_has_prefix(sdk, platforms[i][0]))
            platform = platforms[i][1];
    const char *built_for = binary->header.platform ? binary->header.platform : "";
    bool simulator = sdk && g_str_has_suffix(sdk, "simulator");
    if (!binary->path)
        return 0;
    return 1 + (sdk ? 2 : 16) * (binary->arch != NULL) + 8 * g_str_has_prefix(built_for, platform) +
           4 * (g_str_has_suffix(built_for, "simulator") == simulator) +
           g_str_equal(built_for, "macos");
}

/* X.xcframework/ios-arm64/X.framework, X.xcframework/ios-arm64_x86_64-simulator/libX.a */
static rs_binary open_xcframework(rs_arena *arena, const char *bundle, const char *sdk,
                                  const char *arch) {
    rs_binary best = {0};
    rs_names variants = rs_paths_in(arena, bundle);
    RS_EACH (variant, variants) {
        rs_names paths = rs_paths_in(arena, variant);
        RS_EACH (path, paths) {
            rs_binary binary = g_str_has_suffix(path, ".framework")
                                   ? open_bundle(arena, path, rs_file_name(path), arch)
                                   : open_file(arena, path, arch);
            if (fitness(&binary, sdk) > fitness(&best, sdk))
                best = binary;
        }
    }
    return best;
}

rs_binary rs_find_binary(rs_arena *arena, const char *path, const char *sdk, const char *arch) {
    static const char *const bundles[] = {".framework", ".app", ".appex", ".xctest", NULL};
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return open_file(arena, path, arch);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const char *name = rs_file_name(whole), *suffix = strrchr(name, '.');
    if (g_strcmp0(suffix, ".xcframework") == 0)
        return open_xcframework(arena, path, sdk, arch);
    return suffix && g_strv_contains(bundles, suffix) ? open_bundle(arena, path, name, arch)
                                                      : (rs_binary){0};
}
