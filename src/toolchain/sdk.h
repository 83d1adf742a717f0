/* Finding an Apple SDK. */
#ifndef RS_TOOLCHAIN_SDK_H
#define RS_TOOLCHAIN_SDK_H

/* The folder of the SDK that xcrun knows as `name` ("macosx", "iphoneos"), to g_free(). NULL where
 * there is no xcrun or no such SDK. xcrun is slow, so a process asks it once for each name. */
char *rs_find_sdk(const char *name);

#endif
