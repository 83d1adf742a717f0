#import "Person+Eat.h"

@implementation Person (Eat)

+ (void)load {
    NSLog(@"Person (Eat) +load");
}

// Person and both of its categories define -run. The category that is linked last wins.
- (void)run {
    NSLog(@"Person (Eat) -run");
}

- (void)eat {
    NSLog(@"Person (Eat) -eat");
}

@end
