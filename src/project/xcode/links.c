/* What a build links, in the order of Xcode's command line: the libraries of OTHER_LDFLAGS, and
 * then those of the phase Link Binary With Libraries. Each is the product of a target, a binary on
 * disk, the platform's own, or missing. */
#include "project/xcode/builds.h"

#include "model/build.h"
#include "project/binaries.h"
#include "project/files.h"

#include <string.h>

/* A flag does not say whose a library is, and there may be no SDK to look in. */
static const char system_frameworks[] =
    " AGL ARKit AVFAudio AVFoundation AVKit AVRouting Accelerate Accessibility AccessorySetupKit "
    "Accounts ActivityKit AdAttributionKit AdServices AdSupport AddressBook AddressBookUI AppClip "
    "AppIntents AppKit AppTrackingTransparency AppleScriptKit AppleScriptObjC ApplicationServices "
    "AssetsLibrary AudioToolbox AudioUnit AudioVideoBridging AuthenticationServices "
    "AutomatedDeviceEnrollment AutomaticAssessmentConfiguration Automator BackgroundAssets "
    "BackgroundTasks BrowserEngineKit BusinessChat CFNetwork CallKit CarKey CarPlay Carbon "
    "ClassKit ClockKit CloudKit Cocoa Collaboration ColorSync Combine Contacts ContactsUI "
    "CoreAudio CoreAudioKit CoreAudioTypes CoreBluetooth CoreData CoreDisplay CoreFoundation "
    "CoreGraphics CoreHaptics CoreImage CoreLocation CoreLocationUI CoreMIDI CoreML CoreMedia "
    "CoreMediaIO CoreMotion CoreNFC CoreServices CoreSpotlight CoreTelephony CoreText "
    "CoreTransferable CoreVideo CoreWLAN CreateML CreateMLComponents CryptoKit CryptoTokenKit "
    "DataDetection DeveloperToolsSupport DeviceActivity DeviceCheck DeviceDiscoveryExtension "
    "DiscRecording DiskArbitration DriverKit EndpointSecurity EventKit EventKitUI "
    "ExceptionHandling ExposureNotification ExtensionFoundation ExtensionKit ExternalAccessory "
    "FamilyControls FileProvider FileProviderUI FinderSync ForceFeedback Foundation GLKit GLUT "
    "GSS GameController GameKit GameplayKit GroupActivities HealthKit HealthKitUI HomeKit "
    "Hypervisor IOBluetooth IOBluetoothUI IOKit IOSurface IdentityLookup IdentityLookupUI "
    "ImageCaptureCore ImageIO InputMethodKit Intents IntentsUI JavaScriptCore Kerberos LDAP "
    "LinkPresentation LocalAuthentication LocalAuthenticationEmbeddedUI MLCompute MailKit "
    "ManagedSettings ManagedSettingsUI MapKit Matter MatterSupport MediaAccessibility "
    "MediaLibrary MediaPlayer MediaSetup MediaToolbox MessageUI Messages Metal MetalFX MetalKit "
    "MetalPerformanceShaders MetalPerformanceShadersGraph MetricKit MobileCoreServices ModelIO "
    "MultipeerConnectivity MusicKit NaturalLanguage NearbyInteraction NetFS Network "
    "NetworkExtension NewsstandKit NotificationCenter OSAKit OSLog OpenAL OpenCL OpenDirectory "
    "OpenGL OpenGLES PDFKit PHASE PassKit PencilKit Photos PhotosUI PreferencePanes "
    "ProximityReader PushKit PushToTalk QTKit Quartz QuartzCore QuickLook QuickLookThumbnailing "
    "QuickLookUI RealityFoundation RealityKit ReplayKit RoomPlan SafariServices SafetyKit "
    "SceneKit ScreenCaptureKit ScreenSaver ScreenTime ScriptingBridge Security SecurityFoundation "
    "SecurityInterface SenTestingKit SensorKit ServiceManagement SharedWithYou SharedWithYouCore "
    "ShazamKit Social SoundAnalysis Speech SpriteKit StoreKit StoreKitTest SwiftData SwiftUI "
    "Symbols SystemConfiguration SystemExtensions TVMLKit TVServices TVUIKit TabularData "
    "ThreadNetwork TipKit Translation Twitter UIKit UniformTypeIdentifiers UserNotifications "
    "UserNotificationsUI VideoSubscriberAccount VideoToolbox Virtualization Vision VisionKit "
    "WatchConnectivity WatchKit WeatherKit WebKit WidgetKit XCTest iAd iTunesLibrary ";
static const char system_libraries[] =
    " System XCTestSwiftSupport archive bsm bz2 c c++ c++abi charset compression cups curl curses "
    "dl edit expat iconv icucore ldap lzma m ncurses network objc pcap pthread readline resolv "
    "sqlite3 stdc++ tidy util xml2 xslt z ";

typedef struct {
    rs_xcode *xcode;
    rs_build *build;
    rs_names folders; /* where libraries and frameworks are looked for */
    rs_projects projects;
} linker;

/* "z" for libz.1.dylib, "UIKit" for UIKit.framework. */
static char *bare_name(const char *file) {
    const char *name = file + (g_str_has_prefix(file, "lib") && !strstr(file, "framework") ? 3 : 0);
    return g_strndup(name, strcspn(name, "."));
}

static bool is_system(const char *file) {
    g_autofree char *name = bare_name(file), *word = g_strdup_printf(" %s ", name);
    return strstr(g_str_has_suffix(file, ".framework") ? system_frameworks : system_libraries,
                  word) ||
           g_str_has_prefix(file, "libswift");
}

static void add_visible(linker *link, rs_project *project) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_hash_table_add(seen, project);
    RS_APPEND(link->xcode->inventory->arena, link->projects, project);
    for (size_t i = 0; i < link->projects.count; i++) {
        const rs_project *viewer = link->projects.items[i];
        RS_EACH (other, viewer->sees)
            if (g_hash_table_add(seen, other))
                RS_APPEND(link->xcode->inventory->arena, link->projects, other);
    }
}

static bool makes(rs_build *build, const char *product) {
    const rs_native_target *target = build->target;
    const rs_plist *reference =
        rs_project_object(target->project, rs_plist_get(target->object, "productReference"));
    const char *path = rs_plist_text(reference, "path");
    return g_ascii_strcasecmp(build->product, product) == 0 ||
           (path && g_str_equal(rs_file_name(path), product));
}

/* The target that is, or makes, the object with that identifier. It is in the build's own project,
 * unless `proxy`, a PBXContainerItemProxy, leads to another. Projects that come from one template
 * share identifiers. */
static rs_native_target *find_target(const linker *link, const rs_plist *proxy,
                                     const char *identifier) {
    const rs_project *own = link->build->target->project;
    const rs_plist *portal = rs_project_object(own, rs_plist_get(proxy, "containerPortal"));
    const char *path = portal && portal != own->root
                           ? rs_object_path(link->xcode->inventory, own, portal)
                           : own->path;
    identifier = proxy ? rs_plist_text(proxy, "remoteGlobalIDString") : identifier;
    RS_EACH (project, link->projects)
        if (identifier && g_ascii_strcasecmp(project->path, path) == 0)
            RS_EACH (target, project->targets)
                if (g_str_equal(target->object->key, identifier) ||
                    g_strcmp0(rs_plist_text(target->object, "productReference"), identifier) == 0)
                    return target;
    return NULL;
}

/* Several targets may make a product of one name: for other platforms, or in CocoaPods for other
 * apps, each into its own folder. `meant` is the one that the project refers to; it may be NULL. */
static rs_build *find_maker(linker *link, const char *product, const rs_native_target *meant) {
    rs_build *best = NULL;
    int best_fit = -1;
    RS_EACH (project, link->projects)
        RS_EACH (target, project->targets) {
            bool named = target == meant;
            if (target == link->build->target ||
                (!named && !makes(rs_build_of(link->xcode, target, NULL), product)))
                continue;
            rs_build *build = rs_build_of(link->xcode, target, link->build->platform);
            const char *folder = rs_build_path(link->xcode, build, "$(CONFIGURATION_BUILD_DIR)");
            int fit = 4 * (build->platform == link->build->platform) + 2 * named +
                      rs_names_contain(&link->folders, folder);
            if (fit > best_fit) {
                best = build;
                best_fit = fit;
            }
        }
    return best;
}

static void add_link(linker *link, rs_build_link library) {
    RS_EACH (earlier, link->build->links)
        if (earlier->build == library.build && g_strcmp0(earlier->path, library.path) == 0) {
            earlier->forced |= library.forced;
            return;
        }
    rs_arena *arena = link->xcode->inventory->arena;
    RS_APPEND(arena, link->build->links, RS_COPY(arena, &library));
}

/* Gives false if there is no binary at `path`. */
static bool add_binary(linker *link, const char *path, bool forced) {
    if (*path != '/' || rs_is_within(path, RS_BUILD_FOLDER))
        return false;
    const char *found = rs_inventory_keep(link->xcode->inventory, rs_find_on_disk(path));
    if (!found || !rs_is_binary_input(found, true))
        return false;
    if (!rs_is_excluded(link->xcode->inventory, found))
        add_link(link, (rs_build_link){.path = found, .forced = forced});
    return true;
}

static bool add_product(linker *link, const char *product, const rs_native_target *meant,
                        bool forced) {
    rs_build *maker = find_maker(link, product, meant);
    if (maker)
        add_link(link, (rs_build_link){maker, .forced = forced});
    return maker != NULL;
}

static bool add_from_folders(linker *link, const char *file, bool forced) {
    RS_EACH (folder, link->folders) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && add_binary(link, path, forced))
            return true;
    }
    return false;
}

/* libPods-App.a and Pods_App.framework are what CocoaPods links into a target. */
static void note_missing(linker *link, const char *file) {
    bool pods = g_str_has_prefix(file, "libPods") || g_str_has_prefix(file, "Pods_") ||
                g_str_has_prefix(file, "Pods.");
    rs_note_lack(link->xcode, link->build, pods ? RS_UNRESOLVED_PODS : RS_UNRESOLVED_LIBRARY, file);
}

/* -lNAME and -framework NAME. CocoaPods unpacks NAME.xcframework to either. */
static void add_by_name(linker *link, const char *name, bool framework) {
    rs_arena *arena = link->xcode->inventory->arena;
    const char *file = rs_format_text(arena, framework ? "%s.framework" : "lib%s.a", name);
    const char *dynamic = framework ? NULL : rs_format_text(arena, "lib%s.dylib", name);
    if (!add_product(link, file, NULL, false) &&
        !(dynamic &&
          (add_product(link, dynamic, NULL, false) || add_from_folders(link, dynamic, false))) &&
        !add_from_folders(link, file, false) && !is_system(file) &&
        !add_from_folders(link, rs_format_text(arena, "%s.xcframework", name), false))
        note_missing(link, file);
}

static bool is_in_sdk(const char *path) {
    return *path == '=' || g_str_has_suffix(path, ".tbd") || strstr(path, ".sdk/") ||
           strstr(path, "/Library/Frameworks/") || strstr(path, "/System/Library/") ||
           g_str_has_prefix(path, "/usr/lib/");
}

/* Xcode passes a phase's library on by its name, so its path may be out of date. */
static void add_by_path(linker *link, const char *path, const rs_native_target *meant,
                        bool forced) {
    g_autofree char *holder = g_path_get_dirname(path);
    if (g_str_has_suffix(holder, ".framework")) /* -force_load Kit.framework/Kit */
        path = rs_copy_bytes(link->xcode->inventory->arena, holder);
    const char *file = rs_file_name(path);
    if (add_binary(link, path, forced) || (is_in_sdk(path) && is_system(file)) ||
        add_product(link, file, meant, forced) || add_from_folders(link, file, forced) ||
        is_in_sdk(path) || is_system(file))
        return;
    if (rs_is_within(path, RS_BUILD_FOLDER))
        note_missing(link, file);
    else
        rs_note_missing_file(link->xcode, link->build, RS_UNRESOLVED_LIBRARY, path);
}

static bool is_library(const char *path) {
    static const char *const suffixes[] = {".a",         ".o",           ".dylib",
                                           ".framework", ".xcframework", NULL};
    const char *suffix = strrchr(path, '.');
    return suffix && g_strv_contains(suffixes, suffix);
}

/* -Wl,-force_load,X and -Xlinker -force_load -Xlinker X are -force_load X. */
static rs_names linker_words(linker *link) {
    rs_inventory *inventory = link->xcode->inventory;
    rs_names written = rs_build_words(link->build, "OTHER_LDFLAGS"), words = {0};
    RS_EACH (word, written) {
        g_auto(GStrv) parts = g_str_has_prefix(word, "-Wl,") ? g_strsplit(word + 4, ",", -1) : NULL;
        for (char **part = parts; part && *part; part++)
            RS_APPEND(inventory->arena, words, rs_copy_bytes(inventory->arena, *part));
        if (!parts && !g_str_equal(word, "-Xlinker"))
            RS_APPEND(inventory->arena, words, word);
    }
    return words;
}

/* The NAME of -lNAME, -weak-lNAME and the like; else NULL. */
static const char *library_in(const char *word) {
    static const char *const flags[] = {"-l", "-weak-l", "-needed-l", "-hidden-l", "-reexport-l"};
    static const char *const others[] = {"-ld_classic", "-ld64", "-ld_new", "-ld_prime", NULL};
    if (g_strv_contains(others, word) || g_str_has_prefix(word, "-lto_") ||
        g_str_has_prefix(word, "-lazy_") || g_str_has_prefix(word, "-load_"))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (g_str_has_prefix(word, flags[i]))
            return word + strlen(flags[i]);
    return NULL;
}

static void add_flags(linker *link) {
    static const char *const not_inputs[] = {"-install_name", "-lto_library", "-object_path_lto",
                                             "-rpath",        "-dylib_file",  NULL};
    rs_names words = linker_words(link);
    RS_EACH (word, words)
        if ((g_str_has_prefix(word, "-L") || g_str_has_prefix(word, "-F")) && word[2])
            RS_APPEND(link->xcode->inventory->arena, link->folders,
                      rs_build_path(link->xcode, link->build, word + 2));
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *library = library_in(word);
        const char *next = i + 1 < words.count ? words.items[i + 1] : NULL;
        if (g_str_equal(word, "-ObjC") || g_str_equal(word, "-all_load"))
            link->build->loads_objc = true;
        else if (library && (*library || next))
            add_by_name(link, *library ? library : words.items[++i], false);
        else if (*word == '-' && g_str_has_suffix(word, "framework") && !strchr(word, '/') && next)
            add_by_name(link, words.items[++i], true);
        else if (g_str_equal(word, "-force_load") && next)
            add_by_path(link, rs_build_path(link->xcode, link->build, words.items[++i]), NULL,
                        true);
        else if (g_strv_contains(not_inputs, word))
            i++;
        else if (*word != '-' && is_library(word))
            add_by_path(link, rs_build_path(link->xcode, link->build, word), NULL, false);
    }
}

/* The product of a nested project is a PBXReferenceProxy, which leads to its identifier there. */
static void add_phase(linker *link) {
    const rs_project *project = link->build->target->project;
    rs_build_files files = rs_files_of_phase(link->xcode, link->build, "PBXFrameworksBuildPhase");
    RS_EACH (file, files) {
        const rs_plist *proxy =
            rs_project_object(project, rs_plist_get(file->reference, "remoteRef"));
        if (is_library(file->path))
            add_by_path(link, file->path,
                        find_target(link, proxy, file->reference ? file->reference->key : NULL),
                        false);
    }
}

/* With modules, importing a framework links it, so a target need only depend on it. */
static void add_dependencies(linker *link) {
    const rs_native_target *own = link->build->target;
    if (!rs_build_is_on(link->build, "CLANG_ENABLE_MODULES"))
        return;
    for (const rs_plist *id = rs_plist_items(own->object, "dependencies"); id; id = id->next) {
        const rs_plist *dependency = rs_project_object(own->project, id);
        rs_native_target *target = find_target(
            link, rs_project_object(own->project, rs_plist_get(dependency, "targetProxy")),
            rs_plist_text(dependency, "target"));
        rs_build *build = target && target != own
                              ? rs_build_of(link->xcode, target, link->build->platform)
                              : NULL;
        if (build && build->kind == RS_TARGET_DYNAMIC_LIBRARY &&
            build->platform == link->build->platform &&
            g_str_has_suffix(build->product, ".framework"))
            add_link(link, (rs_build_link){build, .implied = true});
    }
}

static void note_packages(linker *link) {
    const rs_native_target *target = link->build->target;
    for (const rs_plist *id = rs_plist_items(target->object, "packageProductDependencies"); id;
         id = id->next) {
        const char *name = rs_plist_text(rs_project_object(target->project, id), "productName");
        if (name)
            rs_note_lack(link->xcode, link->build, RS_UNRESOLVED_PACKAGE, name);
    }
}

/* TEST_HOST = $(BUILT_PRODUCTS_DIR)/App.app/App */
static void find_host(linker *link) {
    const char *path = rs_build_setting(link->build, "TEST_HOST");
    path = *path ? path : rs_build_setting(link->build, "BUNDLE_LOADER");
    if (!*path)
        return;
    const char *end = strstr(path, ".app/");
    g_autofree char *bundle = end ? g_strndup(path, (gsize)(end - path) + 4) : g_strdup(path);
    rs_build *host = find_maker(link, rs_file_name(bundle), NULL);
    if (host && (host->kind == RS_TARGET_APP || host->kind == RS_TARGET_TOOL))
        link->build->host = host;
    else
        note_missing(link, rs_copy(link->xcode->inventory->arena, rs_file_name(bundle)));
}

/* A static library is not linked, but takes in the static libraries of its phase. */
void rs_find_links(rs_xcode *xcode, rs_build *build) {
    linker link = {xcode, build, rs_search_paths(xcode, build, "LIBRARY_SEARCH_PATHS", false)};
    rs_names frameworks = rs_search_paths(xcode, build, "FRAMEWORK_SEARCH_PATHS", false);
    RS_EACH (folder, frameworks)
        RS_APPEND(xcode->inventory->arena, link.folders, folder);
    add_visible(&link, build->target->project);
    bool links = build->kind != RS_TARGET_STATIC_LIBRARY;
    if (links)
        add_flags(&link);
    add_phase(&link);
    if (links)
        add_dependencies(&link);
    note_packages(&link);
    if (build->kind == RS_TARGET_TESTS || build->kind == RS_TARGET_BUNDLE)
        find_host(&link);
}
