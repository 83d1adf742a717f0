#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface K : NSObject
@end
