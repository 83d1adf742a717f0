#import "Animal.h"

@interface Animal (Behavior)
@property (nonatomic, assign) int legs;
- (void)eat;
@end
