#import "Base.h"

// The two bit-fields share the byte after `_channel`, and six bytes of padding align `_reading`.
@interface Sensor : NSObject {
    char _channel;
    unsigned _enabled : 1;
    unsigned _mode : 3;
    double _reading;
    short _errors;
}
@end

@implementation Sensor
@end
