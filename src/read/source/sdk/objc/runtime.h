/* Stand-in: reflection, swizzling and associated objects. */
#pragma once
#include <objc/objc.h>

@class Protocol;
typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 01401,
    OBJC_ASSOCIATION_COPY = 01403
};

__BEGIN_DECLS
void objc_setAssociatedObject(id, const void *, id, objc_AssociationPolicy);
id objc_getAssociatedObject(id, const void *);
void objc_removeAssociatedObjects(id);

void objc_msgSend(void), objc_msgSendSuper(void), _objc_msgForward(void);
Class objc_getClass(const char *), objc_getMetaClass(const char *);
Class objc_allocateClassPair(Class, const char *, size_t);
void objc_registerClassPair(Class);
Class object_getClass(id), object_setClass(id, Class), class_getSuperclass(Class);
id object_getIvar(id, Ivar);
void object_setIvar(id, Ivar, id);

const char *class_getName(Class);
BOOL class_isMetaClass(Class), class_respondsToSelector(Class, SEL);
size_t class_getInstanceSize(Class);
Method class_getInstanceMethod(Class, SEL), class_getClassMethod(Class, SEL);
Method *class_copyMethodList(Class, unsigned *);
Ivar class_getInstanceVariable(Class, const char *), *class_copyIvarList(Class, unsigned *);
objc_property_t class_getProperty(Class, const char *), *class_copyPropertyList(Class, unsigned *);
BOOL class_addMethod(Class, SEL, IMP, const char *);
IMP class_replaceMethod(Class, SEL, IMP, const char *), class_getMethodImplementation(Class, SEL);

SEL method_getName(Method);
IMP method_getImplementation(Method), method_setImplementation(Method, IMP);
IMP imp_implementationWithBlock(id);
void method_exchangeImplementations(Method, Method);
const char *method_getTypeEncoding(Method), *ivar_getName(Ivar), *ivar_getTypeEncoding(Ivar);
ptrdiff_t ivar_getOffset(Ivar);
const char *property_getName(objc_property_t), *property_getAttributes(objc_property_t);
__END_DECLS
