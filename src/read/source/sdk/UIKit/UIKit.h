/* Stand-in: UIKit's common classes, with the members that most code uses. */
#pragma once
#import <QuartzCore/QuartzCore.h>

#define UIKIT_EXTERN OBJC_EXTERN
#define UIKIT_STATIC_INLINE static inline
#define UI_APPEARANCE_SELECTOR

typedef struct UIEdgeInsets { CGFloat top, left, bottom, right; } UIEdgeInsets;
typedef struct UIOffset { CGFloat horizontal, vertical; } UIOffset;
typedef NSUInteger UIControlState, UIControlEvents, UIViewAnimationOptions, UIRectCorner;
typedef NSUInteger UIBackgroundTaskIdentifier, UIInterfaceOrientationMask;
typedef NSInteger UIViewContentMode, UIImageOrientation, UIInterfaceOrientation, UIStatusBarStyle;
typedef NSInteger UITableViewStyle, UITableViewCellStyle, UIButtonType, NSTextAlignment;
typedef NSString *UIApplicationLaunchOptionsKey;
enum { UIControlStateNormal, UIControlStateHighlighted, UIControlStateDisabled, UIControlStateSelected = 4 };
enum { UIControlEventTouchUpInside = 1 << 6, UIControlEventValueChanged = 1 << 12 };

__BEGIN_DECLS
extern const UIEdgeInsets UIEdgeInsetsZero;
UIEdgeInsets UIEdgeInsetsMake(CGFloat, CGFloat, CGFloat, CGFloat);
NSString *NSStringFromCGRect(CGRect), *NSStringFromCGPoint(CGPoint), *NSStringFromCGSize(CGSize);
int UIApplicationMain(int, char *[], NSString *, NSString *);
__END_DECLS

@class UIEvent, UINavigationController, UITouch, UIWindow;
@protocol UIApplicationDelegate, UIWindowSceneDelegate, UIScrollViewDelegate, UITableViewDelegate,
    UITableViewDataSource, UICollectionViewDelegate, UICollectionViewDataSource,
    UITextFieldDelegate, UIGestureRecognizerDelegate;

@interface NSIndexPath (UIKitAdditions)
@property (nonatomic, readonly) NSInteger section, row, item;
@end
@interface UIColor : NSObject <NSSecureCoding, NSCopying>
@property (class, nonatomic, readonly) UIColor *blackColor, *whiteColor, *grayColor, *clearColor;
@property (class, nonatomic, readonly) UIColor *redColor, *greenColor, *blueColor, *yellowColor;
@property (nonatomic, readonly) CGColorRef CGColor;
+ (UIColor *)colorWithRed:(CGFloat)red green:(CGFloat)green blue:(CGFloat)blue alpha:(CGFloat)alpha;
@end
@interface UIFont : NSObject <NSCopying>
+ (UIFont *)systemFontOfSize:(CGFloat)size;
@end
@interface UIImage : NSObject <NSSecureCoding>
@property (nonatomic, readonly) CGSize size;
@property (nonatomic, readonly) CGFloat scale;
@property (nonatomic, readonly) CGImageRef CGImage;
@property (nonatomic, readonly) UIImageOrientation imageOrientation;
@property (nonatomic, readonly) NSArray<UIImage *> *images;
+ (UIImage *)imageNamed:(NSString *)name;
+ (UIImage *)imageWithData:(NSData *)data;
@end
@interface UIScreen : NSObject
@property (class, nonatomic, readonly) UIScreen *mainScreen;
@property (nonatomic, readonly) CGRect bounds;
@property (nonatomic, readonly) CGFloat scale;
@end
@interface UIResponder : NSObject
@property (nonatomic, readonly) UIResponder *nextResponder;
- (BOOL)becomeFirstResponder;
- (BOOL)resignFirstResponder;
- (void)touchesBegan:(NSSet<UITouch *> *)touches withEvent:(UIEvent *)event;
@end
@interface UIApplication : UIResponder
@property (class, nonatomic, readonly) UIApplication *sharedApplication;
@end

@interface UIView : UIResponder <NSCoding>
@property (nonatomic) CGRect frame, bounds;
@property (nonatomic) CGPoint center;
@property (nonatomic) CGAffineTransform transform;
@property (nonatomic) CGFloat alpha;
@property (nonatomic) NSInteger tag;
@property (nonatomic) BOOL clipsToBounds;
@property (nonatomic) UIViewContentMode contentMode;
@property (nonatomic, getter=isHidden) BOOL hidden;
@property (nonatomic, getter=isUserInteractionEnabled) BOOL userInteractionEnabled;
@property (nonatomic, getter=isOpaque) BOOL opaque;
@property (nonatomic, getter=isExclusiveTouch) BOOL exclusiveTouch;
@property (nonatomic) BOOL autoresizesSubviews, translatesAutoresizingMaskIntoConstraints;
@property (nonatomic) NSUInteger autoresizingMask;
@property (nonatomic) CGFloat contentScaleFactor;
@property (nonatomic) UIEdgeInsets layoutMargins;
@property (nonatomic, readonly) UIEdgeInsets safeAreaInsets;
@property (nonatomic, readonly) CGSize intrinsicContentSize;
@property (nonatomic, retain) UIColor *tintColor;
@property (nonatomic, retain) UIView *maskView;
@property (nonatomic, copy) NSArray *gestureRecognizers;
@property (nonatomic, copy) UIColor *backgroundColor;
@property (nonatomic, readonly, retain) CALayer *layer;
@property (nonatomic, readonly) UIView *superview;
@property (nonatomic, readonly) UIWindow *window;
@property (nonatomic, readonly, copy) NSArray<__kindof UIView *> *subviews;
+ (void)animateWithDuration:(NSTimeInterval)seconds animations:(void (^)(void))animations;
- (instancetype)initWithFrame:(CGRect)frame;
- (void)addSubview:(UIView *)view;
- (void)removeFromSuperview;
- (void)layoutSubviews;
- (void)setNeedsLayout;
- (void)setNeedsDisplay;
- (void)sizeToFit;
@end
@interface UIWindow : UIView
- (void)makeKeyAndVisible;
@end
@interface UILabel : UIView
@property (nonatomic, copy) NSString *text;
@property (nonatomic, copy) NSAttributedString *attributedText;
@property (nonatomic) NSTextAlignment textAlignment;
@property (nonatomic) NSInteger numberOfLines;
@property (nonatomic, retain) UIFont *font;
@property (nonatomic, retain) UIColor *textColor;
@end
@interface UIImageView : UIView
@property (nonatomic, retain) UIImage *image, *highlightedImage;
@end
@interface UIControl : UIView
@property (nonatomic, getter=isEnabled) BOOL enabled;
@property (nonatomic, getter=isSelected) BOOL selected;
@property (nonatomic, getter=isHighlighted) BOOL highlighted;
@property (nonatomic, readonly) UIControlState state;
- (void)addTarget:(id)target action:(SEL)action forControlEvents:(UIControlEvents)events;
@end
@interface UIButton : UIControl
@property (nonatomic, readonly, retain) UILabel *titleLabel;
@property (nonatomic, readonly, retain) UIImageView *imageView;
+ (instancetype)buttonWithType:(UIButtonType)type;
- (void)setTitle:(NSString *)title forState:(UIControlState)state;
- (void)setImage:(UIImage *)image forState:(UIControlState)state;
- (void)setBackgroundImage:(UIImage *)image forState:(UIControlState)state;
@end
@interface UITextField : UIControl
@property (nonatomic, copy) NSString *text, *placeholder;
@end
@interface UIScrollView : UIView
@property (nonatomic) CGPoint contentOffset;
@property (nonatomic) CGSize contentSize;
@property (nonatomic) UIEdgeInsets contentInset;
@property (nonatomic) CGFloat zoomScale;
@property (nonatomic) BOOL bounces;
@property (nonatomic, getter=isScrollEnabled) BOOL scrollEnabled;
@end
@interface UITableView : UIScrollView
- (void)reloadData;
@end
@interface UICollectionView : UIScrollView
- (void)reloadData;
@end
@interface UITableViewCell : UIView
@property (nonatomic, readonly, retain) UIView *contentView;
@property (nonatomic, readonly, retain) UILabel *textLabel;
@end

@interface UIViewController : UIResponder <NSCoding>
@property (nonatomic, retain) UIView *view;
@property (nonatomic, copy) NSString *title;
@property (nonatomic, readonly, retain) UINavigationController *navigationController;
@property (nonatomic, readonly) UIViewController *parentViewController, *presentedViewController;
@property (nonatomic) CGSize preferredContentSize;
@property (nonatomic) BOOL hidesBottomBarWhenPushed;
- (void)viewDidLoad;
- (void)viewWillAppear:(BOOL)animated;
- (void)viewDidAppear:(BOOL)animated;
- (void)viewWillDisappear:(BOOL)animated;
- (void)viewDidDisappear:(BOOL)animated;
- (void)didReceiveMemoryWarning;
@end
@interface UINavigationController : UIViewController
- (void)pushViewController:(UIViewController *)controller animated:(BOOL)animated;
@end
@interface UITableViewController : UIViewController
@property (nonatomic, retain) UITableView *tableView;
@end

/* Of these, only the superclass is known. */
@interface NSLayoutConstraint : NSObject @end
@interface UIBarItem : NSObject @end
@interface UIBezierPath : NSObject @end
@interface UIDevice : NSObject @end
@interface UIEvent : NSObject @end
@interface UIGestureRecognizer : NSObject @end
@interface UISceneConfiguration : NSObject @end
@interface UISceneConnectionOptions : NSObject @end
@interface UISceneSession : NSObject @end
@interface UIStoryboardSegue : NSObject @end
@interface UITouch : NSObject @end
@interface UITraitCollection : NSObject @end
@interface UIBarButtonItem : UIBarItem @end
@interface UITabBarItem : UIBarItem @end
@interface UIPageControl : UIControl @end
@interface UIRefreshControl : UIControl @end
@interface UISegmentedControl : UIControl @end
@interface UISlider : UIControl @end
@interface UISwitch : UIControl @end
@interface UILongPressGestureRecognizer : UIGestureRecognizer @end
@interface UIPanGestureRecognizer : UIGestureRecognizer @end
@interface UITapGestureRecognizer : UIGestureRecognizer @end
@interface UIScene : UIResponder @end
@interface UITextView : UIScrollView @end
@interface UIActivityIndicatorView : UIView @end
@interface UIAlertView : UIView @end
@interface UICollectionReusableView : UIView @end
@interface UINavigationBar : UIView @end
@interface UIProgressView : UIView @end
@interface UISearchBar : UIView @end
@interface UIStackView : UIView @end
@interface UITabBar : UIView @end
@interface UIToolbar : UIView @end
@interface UIWebView : UIView @end
@interface UICollectionViewCell : UICollectionReusableView @end
@interface UIAlertController : UIViewController @end
@interface UICollectionViewController : UIViewController @end
@interface UISplitViewController : UIViewController @end
@interface UITabBarController : UIViewController @end
