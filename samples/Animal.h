#import "Base.h"

@interface Animal : NSObject
@property (nonatomic, copy) NSString *name;
@end
