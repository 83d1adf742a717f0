# scripts/brew-install fills in the archive that it makes of the checkout.
class RewriteScan < Formula
  desc "Model of Objective-C classes and categories, and which method wins"
  url "@URL@"
  sha256 "@SHA256@"

  # Only for the clang-c headers. At run time the program loads Xcode's libclang.
  depends_on "llvm" => :build
  depends_on "meson" => :build
  depends_on "ninja" => :build
  depends_on "pkgconf" => :build
  depends_on "cjson"
  depends_on "glib"

  def install
    system "meson", "setup", "build", "-Dtests=disabled",
           "-Dllvm_prefix=#{Formula["llvm"].opt_prefix}", *std_meson_args
    system "meson", "install", "-C", "build"
  end

  test do
    (testpath/"Animal+Behavior.m").write <<~OBJC
      #import <Foundation/Foundation.h>
      @interface Animal : NSObject
      @end
      @implementation Animal (Behavior)
      - (void)eat {}
      @end
    OBJC
    model = JSON.parse(shell_output("#{bin}/rewrite-scan --brief Animal+Behavior.m"))
    method = model["categories"][0]["instance_methods"][0]
    assert_equal ["eat", "v16@0:8"], method.values_at("selector", "encoding")
  end
end
