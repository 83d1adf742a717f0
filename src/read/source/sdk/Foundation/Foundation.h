/* Stand-in: Foundation's common classes, with the members that most code uses. */
#pragma once
#include <CoreGraphics/CoreGraphics.h>
#include <dispatch/dispatch.h>

#define FOUNDATION_EXPORT OBJC_EXTERN
#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_STATIC_INLINE static inline
#define NS_BLOCKS_AVAILABLE 1
#define FOUNDATION_SWIFT_SDK_EPOCH_AT_LEAST(epoch) 0
#define NSFoundationVersionNumber_iOS_6_0 992.00
#define NSFoundationVersionNumber_iOS_6_1 993.00
#define NSFoundationVersionNumber_iOS_7_0 1047.20
#define NSFoundationVersionNumber_iOS_7_1 1047.25
#define NSFoundationVersionNumber_iOS_8_0 1140.11
#define NSFoundationVersionNumber_iOS_9_0 1240.1
#define NS_INLINE static inline
#ifdef __cplusplus
#define NS_ENUM(type, name) int __##name##_follows; enum name : type
#define NS_OPTIONS(type, name) type name; enum : type
#else
#define NS_ENUM(type, name) enum name : type name; enum name : type
#define NS_OPTIONS(type, name) NS_ENUM(type, name)
#endif
#define NS_CLOSED_ENUM(type, name) NS_ENUM(type, name)
#define NS_ERROR_ENUM(domain, name) NS_ENUM(NSInteger, name)
#define NS_ROOT_CLASS __attribute__((objc_root_class))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END
#define NS_DESIGNATED_INITIALIZER
#define NS_REQUIRES_NIL_TERMINATION
#define NS_REQUIRES_SUPER
#define NS_RETURNS_INNER_POINTER
#define NS_RETURNS_NOT_RETAINED
#define NS_VALID_UNTIL_END_OF_SCOPE
#define NS_NOESCAPE
#define NS_NONATOMIC_IOSONLY nonatomic
#define NS_FORMAT_FUNCTION(format, first)
#define NS_REFINED_FOR_SWIFT
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_NOTHROW
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
/* These use what Apple's do: a block with NSAssert in it captures self and _cmd. */
#ifdef NS_BLOCK_ASSERTIONS
#define NSAssert(...) do {} while (0)
#define NSCAssert(...) do {} while (0)
#else
#define NSAssert(holds, ...) do { if (!(holds)) [[NSAssertionHandler currentHandler] handleFailureInMethod:_cmd object:self file:(NSString *)0 lineNumber:__LINE__ description:__VA_ARGS__]; } while (0)
#define NSCAssert(holds, ...) do { if (!(holds)) [[NSAssertionHandler currentHandler] handleFailureInFunction:@(__PRETTY_FUNCTION__) file:(NSString *)0 lineNumber:__LINE__ description:__VA_ARGS__]; } while (0)
#endif
#define NSParameterAssert(holds) NSAssert(holds, (NSString *)0)
#define NSCParameterAssert(holds) NSCAssert(holds, (NSString *)0)
#define NSAssert1 NSAssert
#define NSAssert2 NSAssert
#define NSAssert3 NSAssert
#define NSAssert4 NSAssert
#define NSAssert5 NSAssert
#define NSCAssert1 NSCAssert
#define NSCAssert2 NSCAssert
#define NSCAssert3 NSCAssert
#define NSCAssert4 NSCAssert
#define NSCAssert5 NSCAssert
#define NSLocalizedString(key, comment) [NSBundle.mainBundle localizedStringForKey:key value:nil table:nil]
#define NSLocalizedStringFromTable(key, name, comment) [NSBundle.mainBundle localizedStringForKey:key value:nil table:name]
#define MIN(a, b) ({ __typeof__(a) _first = (a); __typeof__(b) _second = (b); _first < _second ? _first : _second; })
#define MAX(a, b) ({ __typeof__(a) _first = (a); __typeof__(b) _second = (b); _first > _second ? _first : _second; })
#define ABS(a) ({ __typeof__(a) _signed = (a); _signed < 0 ? -_signed : _signed; })
#define NSNotFound NSIntegerMax

@class NSCoder, NSData, NSError, NSURL;
@class NSArray<__covariant Element>, NSDictionary<__covariant Key, __covariant Value>;

typedef double NSTimeInterval;
typedef unsigned short unichar;
typedef struct __attribute__((objc_boxable)) _NSRange { NSUInteger location, length; } NSRange, *NSRangePointer;
typedef struct {
    unsigned long state;
    id __unsafe_unretained *itemsPtr;
    unsigned long *mutationsPtr;
    unsigned long extra[5];
} NSFastEnumerationState;
typedef NSString *NSNotificationName, *NSErrorDomain, *NSErrorUserInfoKey, *NSExceptionName;
typedef NSString *NSRunLoopMode, *NSKeyValueChangeKey, *NSAttributedStringKey;
typedef NSInteger NSComparisonResult, NSQualityOfService, NSOperationQueuePriority;
typedef NSUInteger NSStringEncoding, NSKeyValueObservingOptions, NSURLRequestCachePolicy;
typedef NSUInteger NSDataReadingOptions, NSDataWritingOptions, NSEnumerationOptions;
typedef NSUInteger NSJSONReadingOptions, NSJSONWritingOptions, NSStringCompareOptions;
typedef NSUInteger NSPropertyListFormat, NSPropertyListReadOptions, NSPropertyListWriteOptions;
typedef NSUInteger NSStreamEvent, NSStreamStatus, NSCalendarUnit;
typedef NSInteger NSURLSessionAuthChallengeDisposition, NSURLSessionResponseDisposition;
typedef NSUInteger NSURLRequestNetworkServiceType, NSSearchPathDirectory, NSRegularExpressionOptions;
typedef NSInteger NSURLSessionTaskState;
typedef NSString *NSFileAttributeKey, *NSURLResourceKey, *NSFileProtectionType;
typedef NSComparisonResult (^NSComparator)(id, id);
enum { NSOrderedAscending = -1, NSOrderedSame, NSOrderedDescending };
enum { NSASCIIStringEncoding = 1, NSUTF8StringEncoding = 4 };
enum { NSCaseInsensitiveSearch = 1, NSNumericSearch = 64, NSEnumerationReverse = 2 };
enum { NSDocumentDirectory = 9, NSCachesDirectory = 13, NSUserDomainMask = 1 };
enum { NSKeyValueObservingOptionNew = 1, NSKeyValueObservingOptionOld = 2 };

__BEGIN_DECLS
void NSLog(NSString *, ...);
NSString *NSStringFromSelector(SEL), *NSStringFromClass(Class), *NSStringFromRange(NSRange);
NSString *NSHomeDirectory(void), *NSTemporaryDirectory(void);
SEL NSSelectorFromString(NSString *);
Class NSClassFromString(NSString *);
NSRange NSMakeRange(NSUInteger, NSUInteger);
NSArray<NSString *> *NSSearchPathForDirectoriesInDomains(NSSearchPathDirectory, NSUInteger, BOOL);
extern double NSFoundationVersionNumber;
id CFBridgingRelease(CFTypeRef);
CFTypeRef CFBridgingRetain(id);
extern NSString *const NSLocalizedDescriptionKey, *const NSURLErrorDomain;
extern NSString *const NSDefaultRunLoopMode, *const NSRunLoopCommonModes;
extern NSString *const NSKeyValueChangeNewKey, *const NSKeyValueChangeOldKey;
extern NSString *const NSInvalidArgumentException, *const NSInternalInconsistencyException;
__END_DECLS

@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end
@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end
@protocol NSCoding
- (void)encodeWithCoder:(NSCoder *)coder;
- (instancetype)initWithCoder:(NSCoder *)coder;
@end
@protocol NSSecureCoding <NSCoding>
@property (class, readonly) BOOL supportsSecureCoding;
@end
@protocol NSFastEnumeration
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained[])buffer count:(NSUInteger)count;
@end
@protocol NSLocking
- (void)lock;
- (void)unlock;
@end

NS_ROOT_CLASS
@interface NSProxy <NSObject> {
    Class isa;
}
+ (id)alloc;
+ (Class)class;
- (void)dealloc;
@end

@interface NSObject (NSKeyValueCoding)
- (id)valueForKey:(NSString *)key;
- (id)valueForKeyPath:(NSString *)path;
- (void)setValue:(id)value forKey:(NSString *)key;
- (void)setValue:(id)value forKeyPath:(NSString *)path;
@end
@interface NSObject (NSKeyValueObserving)
- (void)addObserver:(NSObject *)observer forKeyPath:(NSString *)path options:(NSKeyValueObservingOptions)options context:(void *)context;
- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path;
- (void)willChangeValueForKey:(NSString *)key;
- (void)didChangeValueForKey:(NSString *)key;
@end
@interface NSObject (NSDelayedPerforming)
- (void)performSelector:(SEL)selector withObject:(id)argument afterDelay:(NSTimeInterval)delay;
- (void)performSelectorOnMainThread:(SEL)selector withObject:(id)argument waitUntilDone:(BOOL)wait;
@end

@interface NSString : NSObject <NSCopying, NSMutableCopying, NSSecureCoding>
@property (readonly) NSUInteger length;
@property (readonly) const char *UTF8String;
@property (readonly) int intValue;
@property (readonly) NSInteger integerValue;
@property (readonly) double doubleValue;
@property (readonly) float floatValue;
@property (readonly) BOOL boolValue;
@property (readonly, copy) NSString *lowercaseString, *uppercaseString, *capitalizedString;
@property (readonly, copy) NSString *lastPathComponent, *pathExtension;
+ (instancetype)string;
+ (instancetype)stringWithString:(NSString *)string;
+ (instancetype)stringWithFormat:(NSString *)format, ...;
+ (instancetype)stringWithUTF8String:(const char *)bytes;
+ (instancetype)stringWithCString:(const char *)bytes encoding:(NSStringEncoding)encoding;
- (instancetype)initWithFormat:(NSString *)format, ...;
- (instancetype)initWithString:(NSString *)string;
- (instancetype)initWithData:(NSData *)data encoding:(NSStringEncoding)encoding;
- (unichar)characterAtIndex:(NSUInteger)index;
- (BOOL)isEqualToString:(NSString *)other;
- (BOOL)hasPrefix:(NSString *)prefix;
- (BOOL)hasSuffix:(NSString *)suffix;
- (BOOL)containsString:(NSString *)part;
- (NSComparisonResult)compare:(NSString *)other;
- (NSRange)rangeOfString:(NSString *)part;
- (NSString *)substringFromIndex:(NSUInteger)index;
- (NSString *)substringToIndex:(NSUInteger)index;
- (NSString *)substringWithRange:(NSRange)range;
- (NSString *)stringByAppendingString:(NSString *)string;
- (NSString *)stringByAppendingFormat:(NSString *)format, ...;
- (NSString *)stringByAppendingPathComponent:(NSString *)component;
- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)old withString:(NSString *)replacement;
- (NSArray<NSString *> *)componentsSeparatedByString:(NSString *)separator;
- (NSData *)dataUsingEncoding:(NSStringEncoding)encoding;
@end
@interface NSMutableString : NSString
- (void)appendString:(NSString *)string;
- (void)appendFormat:(NSString *)format, ...;
@end

@interface NSValue : NSObject <NSCopying, NSSecureCoding>
+ (NSValue *)valueWithBytes:(const void *)bytes objCType:(const char *)type;
+ (NSValue *)value:(const void *)bytes withObjCType:(const char *)type;
+ (NSValue *)valueWithNonretainedObject:(id)object;
@property (readonly) id nonretainedObjectValue;
@end
@interface NSNumber : NSValue
+ (NSNumber *)numberWithChar:(char)value;
+ (NSNumber *)numberWithUnsignedChar:(unsigned char)value;
+ (NSNumber *)numberWithShort:(short)value;
+ (NSNumber *)numberWithUnsignedShort:(unsigned short)value;
+ (NSNumber *)numberWithInt:(int)value;
+ (NSNumber *)numberWithUnsignedInt:(unsigned)value;
+ (NSNumber *)numberWithLong:(long)value;
+ (NSNumber *)numberWithUnsignedLong:(unsigned long)value;
+ (NSNumber *)numberWithLongLong:(long long)value;
+ (NSNumber *)numberWithUnsignedLongLong:(unsigned long long)value;
+ (NSNumber *)numberWithInteger:(NSInteger)value;
+ (NSNumber *)numberWithUnsignedInteger:(NSUInteger)value;
+ (NSNumber *)numberWithFloat:(float)value;
+ (NSNumber *)numberWithDouble:(double)value;
+ (NSNumber *)numberWithBool:(BOOL)value;
@property (readonly) int intValue;
@property (readonly) unsigned unsignedIntValue;
@property (readonly) long longValue;
@property (readonly) long long longLongValue;
@property (readonly) NSInteger integerValue;
@property (readonly) NSUInteger unsignedIntegerValue;
@property (readonly) float floatValue;
@property (readonly) double doubleValue;
@property (readonly) BOOL boolValue;
@property (readonly, copy) NSString *stringValue;
@end

@interface NSArray<__covariant Element> : NSObject <NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration>
@property (readonly) NSUInteger count;
@property (nonatomic, readonly) Element firstObject, lastObject;
+ (instancetype)array;
+ (instancetype)arrayWithObject:(Element)object;
+ (instancetype)arrayWithObjects:(Element)first, ...;
+ (instancetype)arrayWithObjects:(const Element[])objects count:(NSUInteger)count;
+ (instancetype)arrayWithArray:(NSArray<Element> *)array;
- (Element)objectAtIndex:(NSUInteger)index;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;
- (BOOL)containsObject:(Element)object;
- (NSUInteger)indexOfObject:(Element)object;
- (NSString *)componentsJoinedByString:(NSString *)separator;
- (void)enumerateObjectsUsingBlock:(void (^)(Element, NSUInteger, BOOL *))block;
@end
@interface NSMutableArray<Element> : NSArray<Element>
+ (instancetype)arrayWithCapacity:(NSUInteger)capacity;
- (void)addObject:(Element)object;
- (void)addObjectsFromArray:(NSArray<Element> *)array;
- (void)insertObject:(Element)object atIndex:(NSUInteger)index;
- (void)setObject:(Element)object atIndexedSubscript:(NSUInteger)index;
- (void)removeObject:(Element)object;
- (void)removeObjectAtIndex:(NSUInteger)index;
- (void)removeLastObject;
- (void)removeAllObjects;
@end

@interface NSDictionary<__covariant Key, __covariant Value> : NSObject <NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration>
@property (readonly) NSUInteger count;
@property (readonly, copy) NSArray<Key> *allKeys;
@property (readonly, copy) NSArray<Value> *allValues;
+ (instancetype)dictionary;
+ (instancetype)dictionaryWithObject:(Value)object forKey:(Key)key;
+ (instancetype)dictionaryWithObjects:(const Value[])objects forKeys:(const Key[])keys count:(NSUInteger)count;
+ (instancetype)dictionaryWithDictionary:(NSDictionary<Key, Value> *)other;
- (Value)objectForKey:(Key)key;
- (Value)objectForKeyedSubscript:(Key)key;
- (void)enumerateKeysAndObjectsUsingBlock:(void (^)(Key, Value, BOOL *))block;
@end
@interface NSMutableDictionary<Key, Value> : NSDictionary<Key, Value>
- (void)setObject:(Value)object forKey:(Key)key;
- (void)setObject:(Value)object forKeyedSubscript:(Key)key;
- (void)addEntriesFromDictionary:(NSDictionary<Key, Value> *)other;
- (void)removeObjectForKey:(Key)key;
- (void)removeAllObjects;
@end

@interface NSSet<__covariant Element> : NSObject <NSCopying, NSMutableCopying, NSSecureCoding, NSFastEnumeration>
@property (readonly) NSUInteger count;
@property (readonly, copy) NSArray<Element> *allObjects;
+ (instancetype)set;
+ (instancetype)setWithObjects:(Element)first, ...;
+ (instancetype)setWithArray:(NSArray<Element> *)array;
- (Element)anyObject;
- (void)enumerateObjectsUsingBlock:(void (^)(Element, BOOL *))block;
- (BOOL)containsObject:(Element)object;
@end
@interface NSMutableSet<Element> : NSSet<Element>
- (void)addObject:(Element)object;
- (void)removeObject:(Element)object;
- (void)removeAllObjects;
@end
@interface NSEnumerator<Element> : NSObject <NSFastEnumeration>
- (Element)nextObject;
@end
@interface NSHashTable<Element> : NSObject <NSCopying, NSSecureCoding, NSFastEnumeration>
@end
@interface NSMapTable<Key, Value> : NSObject <NSCopying, NSSecureCoding, NSFastEnumeration>
@end
@interface NSCache<Key, Value> : NSObject
- (Value)objectForKey:(Key)key;
- (void)setObject:(Value)object forKey:(Key)key;
- (void)removeObjectForKey:(Key)key;
- (void)removeAllObjects;
@end

@interface NSData : NSObject <NSCopying, NSMutableCopying, NSSecureCoding>
@property (readonly) NSUInteger length;
@property (readonly) const void *bytes;
+ (instancetype)data;
+ (instancetype)dataWithBytes:(const void *)bytes length:(NSUInteger)length;
+ (instancetype)dataWithContentsOfFile:(NSString *)path;
@end
@interface NSMutableData : NSData
@property (readonly) void *mutableBytes;
- (void)appendData:(NSData *)data;
@end
@interface NSDate : NSObject <NSCopying, NSSecureCoding>
@property (readonly) NSTimeInterval timeIntervalSince1970, timeIntervalSinceNow;
+ (instancetype)date;
+ (instancetype)dateWithTimeIntervalSinceNow:(NSTimeInterval)seconds;
- (NSTimeInterval)timeIntervalSinceDate:(NSDate *)other;
@end
@interface NSError : NSObject <NSCopying, NSSecureCoding> __HIDDEN_IVARS
@property (readonly) NSInteger code;
@property (readonly, copy) NSString *domain, *localizedDescription;
@property (readonly, copy) NSDictionary *userInfo;
+ (instancetype)errorWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(NSDictionary *)info;
@end
@interface NSException : NSObject __HIDDEN_IVARS
@property (readonly, copy) NSString *name, *reason;
+ (NSException *)exceptionWithName:(NSExceptionName)name reason:(NSString *)reason userInfo:(NSDictionary *)info;
+ (void)raise:(NSExceptionName)name format:(NSString *)format, ...;
@end
@interface NSAssertionHandler : NSObject
@property (class, readonly, retain) NSAssertionHandler *currentHandler;
- (void)handleFailureInMethod:(SEL)selector object:(id)object file:(NSString *)file lineNumber:(NSInteger)line description:(NSString *)format, ...;
- (void)handleFailureInFunction:(NSString *)function file:(NSString *)file lineNumber:(NSInteger)line description:(NSString *)format, ...;
@end
@interface NSNull : NSObject <NSCopying, NSSecureCoding>
+ (NSNull *)null;
@end
@interface NSCoder : NSObject
- (void)encodeObject:(id)object forKey:(NSString *)key;
- (id)decodeObjectForKey:(NSString *)key;
@end
@interface NSURL : NSObject <NSCopying, NSSecureCoding> __HIDDEN_IVARS
@property (readonly, copy) NSString *absoluteString, *scheme, *host, *path, *query, *lastPathComponent;
+ (instancetype)URLWithString:(NSString *)string;
+ (NSURL *)fileURLWithPath:(NSString *)path;
@end
@interface NSURLRequest : NSObject <NSCopying, NSMutableCopying, NSSecureCoding> __HIDDEN_IVARS
@property (readonly, copy) NSURL *URL;
+ (instancetype)requestWithURL:(NSURL *)address;
@end
@interface NSBundle : NSObject
@property (class, readonly, retain) NSBundle *mainBundle;
- (NSString *)localizedStringForKey:(NSString *)key value:(NSString *)fallback table:(NSString *)table;
- (NSString *)pathForResource:(NSString *)name ofType:(NSString *)extension;
@end
@interface NSNotification : NSObject <NSCopying, NSCoding>
@property (readonly, copy) NSNotificationName name;
@property (readonly, retain) id object;
@property (readonly, copy) NSDictionary *userInfo;
@end
@interface NSNotificationCenter : NSObject
@property (class, readonly, retain) NSNotificationCenter *defaultCenter;
- (void)addObserver:(id)observer selector:(SEL)selector name:(NSNotificationName)name object:(id)sender;
- (void)removeObserver:(id)observer;
- (void)postNotificationName:(NSNotificationName)name object:(id)sender;
@end
@interface NSThread : NSObject __HIDDEN_IVARS
@property (class, readonly, retain) NSThread *currentThread, *mainThread;
@property (class, readonly) BOOL isMainThread;
+ (void)sleepForTimeInterval:(NSTimeInterval)seconds;
@end
@interface NSTimer : NSObject
+ (NSTimer *)scheduledTimerWithTimeInterval:(NSTimeInterval)seconds target:(id)target selector:(SEL)selector userInfo:(id)info repeats:(BOOL)repeats;
- (void)invalidate;
@end
@interface NSRunLoop : NSObject
@property (class, readonly, retain) NSRunLoop *currentRunLoop, *mainRunLoop;
- (void)run;
@end
@interface NSOperation : NSObject
@property (readonly, getter=isCancelled) BOOL cancelled;
@property (readonly, getter=isExecuting) BOOL executing;
@property (readonly, getter=isFinished) BOOL finished;
@property (readonly, getter=isReady) BOOL ready;
@property (readonly, getter=isConcurrent) BOOL concurrent;
@property (readonly, getter=isAsynchronous) BOOL asynchronous;
@property (copy) void (^completionBlock)(void);
- (void)start;
- (void)cancel;
@end
@interface NSOperationQueue : NSObject
@property (class, readonly, retain) NSOperationQueue *mainQueue;
@property NSInteger maxConcurrentOperationCount;
- (void)addOperation:(NSOperation *)operation;
- (void)addOperationWithBlock:(void (^)(void))block;
- (void)cancelAllOperations;
@end
@interface NSMethodSignature : NSObject
+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types;
@end
@interface NSInvocation : NSObject
@property SEL selector;
@property (assign) id target;
- (void)invoke;
- (void)invokeWithTarget:(id)target;
@end
@interface NSIndexPath : NSObject <NSCopying, NSSecureCoding>
@end
@interface NSLock : NSObject <NSLocking>
@end
@interface NSRecursiveLock : NSObject <NSLocking>
@end
@interface NSAutoreleasePool : NSObject
- (void)drain;
@end
@interface NSAttributedString : NSObject <NSCopying, NSMutableCopying, NSSecureCoding>
@property (readonly, copy) NSString *string;
@property (readonly) NSUInteger length;
@end
@interface NSTextCheckingResult : NSObject <NSCopying, NSSecureCoding>
@property (readonly) NSRange range;
@end
@protocol NSStreamDelegate;
@interface NSStream : NSObject
@property (assign) id<NSStreamDelegate> delegate;
@property (readonly) NSStreamStatus streamStatus;
@property (readonly, copy) NSError *streamError;
@end

/* Of these, only the superclass is known. */
@interface NSCalendar : NSObject @end
@interface NSCharacterSet : NSObject @end
@interface NSCondition : NSObject @end
@interface NSConditionLock : NSObject @end
@interface NSCachedURLResponse : NSObject __HIDDEN_IVARS @end
@interface NSDateComponents : NSObject @end
@interface NSDirectoryEnumerator<Element> : NSEnumerator<Element> @end
@interface NSFileHandle : NSObject @end
@interface NSFileManager : NSObject @end
@interface NSFormatter : NSObject @end
@interface NSIndexSet : NSObject __HIDDEN_IVARS @end
@interface NSJSONSerialization : NSObject @end
@interface NSLocale : NSObject @end
@interface NSPointerArray : NSObject @end
@interface NSSortDescriptor : NSObject __HIDDEN_IVARS @end
@interface NSPort : NSObject @end
@interface NSPredicate : NSObject __HIDDEN_IVARS @end
@interface NSProcessInfo : NSObject __HIDDEN_IVARS @end
@interface NSProgress : NSObject @end
@interface NSRegularExpression : NSObject __HIDDEN_IVARS @end
@interface NSScanner : NSObject @end
@interface NSTimeZone : NSObject @end
@interface NSURLAuthenticationChallenge : NSObject __HIDDEN_IVARS @end
@interface NSURLCache : NSObject __HIDDEN_IVARS @end
@interface NSURLConnection : NSObject __HIDDEN_IVARS @end
@interface NSURLCredential : NSObject __HIDDEN_IVARS @end
@interface NSURLProtocol : NSObject __HIDDEN_IVARS @end
@interface NSURLResponse : NSObject __HIDDEN_IVARS @end
@interface NSURLSession : NSObject @end
@interface NSURLSessionConfiguration : NSObject @end
@interface NSURLSessionTask : NSObject @end
@interface NSUserDefaults : NSObject __HIDDEN_IVARS @end
@interface NSUUID : NSObject @end
@interface NSMutableAttributedString : NSAttributedString @end
@interface NSMutableCharacterSet : NSCharacterSet @end
@interface NSKeyedArchiver : NSCoder @end
@interface NSKeyedUnarchiver : NSCoder @end
@interface NSDateFormatter : NSFormatter __HIDDEN_IVARS @end
@interface NSNumberFormatter : NSFormatter @end
@interface NSMutableIndexSet : NSIndexSet @end
@interface NSDecimalNumber : NSNumber __HIDDEN_IVARS @end
@interface NSBlockOperation : NSOperation @end
@interface NSInputStream : NSStream @end
@interface NSOutputStream : NSStream @end
@interface NSMutableURLRequest : NSURLRequest @end
@interface NSHTTPURLResponse : NSURLResponse @end
@interface NSURLSessionDataTask : NSURLSessionTask @end
@interface NSURLSessionDownloadTask : NSURLSessionTask @end
@interface NSURLSessionUploadTask : NSURLSessionDataTask @end
@protocol NSURLConnectionDelegate, NSURLConnectionDataDelegate,
    NSURLSessionDelegate, NSURLSessionTaskDelegate, NSURLSessionDataDelegate,
    NSURLSessionDownloadDelegate;
