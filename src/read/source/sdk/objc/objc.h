/* Stand-in: the basic types of the runtime. */
#pragma once
#include <libc.h>

typedef struct objc_class *Class;
struct objc_object { Class isa; };
typedef struct objc_object *id;
typedef struct objc_selector *SEL;
typedef id (*IMP)(id, SEL, ...);

#if __OBJC_BOOL_IS_BOOL
typedef bool BOOL;
#else
typedef signed char BOOL;
#endif
#define YES __objc_yes
#define NO __objc_no
#define nil NULL
#define Nil NULL

#if __LP64__
typedef long NSInteger;
typedef unsigned long NSUInteger;
#else
typedef int NSInteger;
typedef unsigned int NSUInteger;
#endif
#define NSIntegerMax __LONG_MAX__
#define NSIntegerMin (-NSIntegerMax - 1)
#define NSUIntegerMax (~(NSUInteger)0)

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#define OBJC_EXPORT OBJC_EXTERN

__BEGIN_DECLS
SEL sel_registerName(const char *), sel_getUid(const char *);
const char *sel_getName(SEL), *object_getClassName(id);
BOOL sel_isEqual(SEL, SEL);
__END_DECLS
