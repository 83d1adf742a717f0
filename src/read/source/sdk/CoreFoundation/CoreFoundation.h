/* Stand-in: Core Foundation's common types. */
#pragma once
#include <libc.h>

typedef unsigned char Boolean, Byte, UInt8;
typedef unsigned short UInt16, UniChar;
typedef long long SInt64;
typedef unsigned long long UInt64;
#if __LP64__
typedef int SInt32;
typedef unsigned UInt32;
#else
typedef long SInt32;
typedef unsigned long UInt32;
#endif
typedef SInt32 OSStatus;
typedef long CFIndex;
typedef double CFTimeInterval, CFAbsoluteTime;
typedef const void *CFTypeRef;
typedef const struct __CFString *CFStringRef;
typedef const struct __CFData *CFDataRef;
typedef const struct __CFArray *CFArrayRef;
typedef const struct __CFDictionary *CFDictionaryRef;
typedef const struct __CFNumber *CFNumberRef;
typedef const struct __CFURL *CFURLRef;
typedef struct __CFDictionary *CFMutableDictionaryRef;
typedef struct __CFRunLoop *CFRunLoopRef;
typedef struct __CFString *CFMutableStringRef;
typedef struct __CFArray *CFMutableArrayRef;
typedef const struct __CFAllocator *CFAllocatorRef;
typedef UInt32 CFStringEncoding;
typedef struct { CFIndex location, length; } CFRange;
enum { kNilOptions };

#define CFSTR(text) ((CFStringRef)__builtin___CFStringMakeConstantString(text))
#define CF_INLINE static inline
#define CF_RETURNS_RETAINED
#define CF_RETURNS_NOT_RETAINED

__BEGIN_DECLS
extern const CFAllocatorRef kCFAllocatorDefault;
CFRange CFRangeMake(CFIndex, CFIndex);
CFTypeRef CFRetain(CFTypeRef);
void CFRelease(CFTypeRef);
CFIndex CFGetRetainCount(CFTypeRef);
CFAbsoluteTime CFAbsoluteTimeGetCurrent(void);
__END_DECLS
