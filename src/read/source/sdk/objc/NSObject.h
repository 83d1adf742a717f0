/* Stand-in: the root class. */
#pragma once
#include <objc/objc.h>

@class NSString, NSMethodSignature, NSInvocation, Protocol;
typedef struct _NSZone NSZone;

/* For a class whose real header shows ivars. A subclass's offsets are then not known. */
typedef int __rs_unknown;
#define __HIDDEN_IVARS { __rs_unknown _hidden; }

@protocol NSObject
@property (readonly) NSUInteger hash;
@property (readonly) Class superclass;
@property (readonly, copy) NSString *description;
- (Class)class;
- (instancetype)self;
- (BOOL)isEqual:(id)other;
- (BOOL)isKindOfClass:(Class)kind;
- (BOOL)isMemberOfClass:(Class)kind;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;
- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)argument;
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;
@optional
@property (readonly, copy) NSString *debugDescription;
@end

__attribute__((objc_root_class))
@interface NSObject <NSObject> {
    Class isa;
}
+ (void)load;
+ (void)initialize;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(NSZone *)zone;
+ (instancetype)new;
+ (Class)class;
+ (Class)superclass;
+ (BOOL)isSubclassOfClass:(Class)kind;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
- (instancetype)init;
- (void)dealloc;
- (id)copy;
- (id)mutableCopy;
- (IMP)methodForSelector:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (void)doesNotRecognizeSelector:(SEL)selector;
@end
