"""Writing small Xcode projects, with the objects and the syntax that Xcode itself uses."""
import hashlib
import os
import re
from pathlib import Path

# The product type, and the product's file name.
KINDS = {
    "app": ("application", "{}.app"),
    "extension": ("app-extension", "{}.appex"),
    "tool": ("tool", "{}"),
    "tests": ("bundle.unit-test", "{}.xctest"),
    "framework": ("framework", "{}.framework"),
    "static": ("library.static", "lib{}.a"),
}
USUAL = {"SDKROOT": "iphoneos", "CLANG_ENABLE_OBJC_ARC": "YES"}


def openstep(value, indent=""):
    inner = indent + "\t"
    if isinstance(value, dict):
        lines = [f"{inner}{openstep(key)} = {openstep(item, inner)};\n"
                 for key, item in value.items()]
        return "{\n" + "".join(lines) + indent + "}"
    if isinstance(value, list):
        lines = [f"{inner}{openstep(item, inner)},\n" for item in value]
        return "(\n" + "".join(lines) + indent + ")"
    if re.fullmatch(r"[\w./]+", value, re.ASCII):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Target:
    def __init__(self, project, name, kind):
        self.project, self.name, self.kind = project, name, kind
        self.product = KINDS[kind][1].format(name)
        self.reference = project.add("PBXFileReference", path=self.product,
                                     sourceTree="BUILT_PRODUCTS_DIR")
        self.id = project.add("PBXNativeTarget", name=name, productReference=self.reference,
                              productType="com.apple.product-type." + KINDS[kind][0])
        self.object = project.objects[self.id]


class Project:
    """`settings` hold in Debug and Release, `debug` and `release` in one. `config` is the path of
    an .xcconfig. Paths start at the folder that holds the project."""

    def __init__(self, path, headers=(), settings=USUAL, **configurations):
        self.path = Path(path)
        self.objects = {}
        self.groups = {"": self.add("PBXGroup", children=[], sourceTree="<group>")}
        self.files = {}
        self.root = self.add("PBXProject", mainGroup=self.groups[""], projectDirPath="", targets=[],
                             buildConfigurationList=self.configurations(settings, **configurations))
        for header in headers:
            self.file(header)

    def add(self, isa, **members):
        seed = f"{self.path.name} {len(self.objects)}"
        identifier = hashlib.md5(seed.encode()).hexdigest()[:24].upper()
        self.objects[identifier] = {"isa": isa, **members}
        return identifier

    def child(self, isa, path, **members):
        folder, name = os.path.split(path)
        if folder not in self.groups:
            self.groups[folder] = self.child("PBXGroup", folder, children=[])
        identifier = self.add(isa, path=name, sourceTree="<group>", **members)
        self.objects[self.groups[folder]]["children"].append(identifier)
        return identifier

    def file(self, path):
        if path not in self.files:
            self.files[path] = self.child("PBXFileReference", path)
        return self.files[path]

    def configurations(self, settings=None, config=None, debug=None, release=None):
        base = {"baseConfigurationReference": self.file(config)} if config else {}
        return self.add("XCConfigurationList", defaultConfigurationName="Release",
                        buildConfigurations=[
                            self.add("XCBuildConfiguration", name=name, **base,
                                     buildSettings={**(settings or {}), **(own or {})})
                            for name, own in (("Debug", debug), ("Release", release))])

    def library(self, item):
        """A target, of this project or another; a path; or "$PRODUCT" for what the workspace
        builds."""
        if isinstance(item, Target) and item.project is self:
            return item.reference
        if isinstance(item, Target):
            portal = self.file(os.path.relpath(item.project.path, self.path.parent))
            proxy = self.add("PBXContainerItemProxy", containerPortal=portal, proxyType="2",
                             remoteGlobalIDString=item.reference, remoteInfo=item.name)
            return self.add("PBXReferenceProxy", path=item.product, remoteRef=proxy,
                            sourceTree="BUILT_PRODUCTS_DIR")
        if item.startswith("$"):
            return self.add("PBXFileReference", path=item[1:], sourceTree="BUILT_PRODUCTS_DIR")
        return self.file(item)

    def target(self, name, kind, sources=(), links=(), **configurations):
        """A source is a path, or a path and more members for its PBXBuildFile."""
        target = Target(self, name, kind)
        pairs = [(source, {}) if isinstance(source, str) else source for source in sources]
        compiled = [self.add("PBXBuildFile", fileRef=self.file(path), **more)
                    for path, more in pairs]
        linked = [self.add("PBXBuildFile", fileRef=self.library(item)) for item in links]
        target.object.update(buildConfigurationList=self.configurations(**configurations),
                             buildPhases=[self.add("PBXSourcesBuildPhase", files=compiled),
                                          self.add("PBXFrameworksBuildPhase", files=linked)])
        self.objects[self.root]["targets"].append(target.id)
        return target

    def contents(self):
        return {"archiveVersion": "1", "objectVersion": "77", "objects": self.objects,
                "rootObject": self.root}

    def save(self):
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / "project.pbxproj").write_text(f"// !$*UTF8*$!\n{openstep(self.contents())}\n")
        return self.path


def workspace(path, *projects):
    """`projects` are paths from the folder that holds it."""
    path.mkdir(parents=True)
    references = "".join(f'   <FileRef\n      location = "group:{project}">\n   </FileRef>\n'
                         for project in projects)
    (path / "contents.xcworkspacedata").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<Workspace\n   version = "1.0">\n{references}</Workspace>\n')
    return path
