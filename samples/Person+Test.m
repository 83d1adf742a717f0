#import "Person+Test.h"

@implementation Person (Test)

+ (void)load {
    NSLog(@"Person (Test) +load");
}

// Person and both of its categories define -run. The category that is linked last wins.
- (void)run {
    NSLog(@"Person (Test) -run");
}

- (void)test {
    NSLog(@"Person (Test) -test");
}

@end
