/* Stand-in: UIKit's common classes, with the members that most code uses. A property is in a category
 * where Apple's is: a subclass that declares it again then gets an ivar for it. */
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
typedef NSUInteger UIViewAutoresizing, UIRectEdge, UIDataDetectorTypes;
typedef NSInteger NSLayoutAttribute, NSLayoutRelation, NSLineBreakMode, NSUnderlineStyle;
typedef NSInteger NSWritingDirection, NSStringDrawingOptions, UILayoutConstraintAxis;
typedef NSInteger UIActivityIndicatorViewStyle, UIBarMetrics, UIBarPosition, UIBarStyle;
typedef NSInteger UIBarButtonItemStyle, UIBarButtonSystemItem, UIAlertControllerStyle, UIAlertActionStyle;
typedef NSInteger UIControlContentHorizontalAlignment, UIControlContentVerticalAlignment;
typedef NSInteger UICollectionViewScrollDirection, UIScrollViewContentInsetAdjustmentBehavior;
typedef NSInteger UIGestureRecognizerState, UIImageRenderingMode, UINavigationControllerOperation;
typedef NSInteger UIKeyboardAppearance, UIKeyboardType, UIReturnKeyType, UITextBorderStyle;
typedef NSInteger UITextAutocapitalizationType, UITextAutocorrectionType, UITextSpellCheckingType;
typedef NSInteger UITextFieldViewMode, UIStatusBarAnimation, UIViewAnimationCurve;
typedef NSInteger UITableViewCellAccessoryType, UITableViewCellEditingStyle, UITableViewRowAnimation;
typedef NSInteger UITableViewCellSelectionStyle, UITableViewCellSeparatorStyle, UITableViewScrollPosition;
typedef NSInteger UIDeviceOrientation, UIModalPresentationStyle, UIUserInterfaceIdiom, UIUserInterfaceStyle;
typedef CGFloat UIFontWeight, UIWindowLevel;
typedef float UILayoutPriority;
typedef NSString *UIApplicationLaunchOptionsKey;

enum { UIControlStateNormal, UIControlStateHighlighted, UIControlStateDisabled, UIControlStateSelected = 4 };
enum { UIControlEventTouchDown = 1, UIControlEventTouchUpInside = 1 << 6, UIControlEventValueChanged = 1 << 12, UIControlEventEditingChanged = 1 << 17 };
enum { NSLayoutAttributeNotAnAttribute, NSLayoutAttributeLeft, NSLayoutAttributeRight, NSLayoutAttributeTop, NSLayoutAttributeBottom, NSLayoutAttributeLeading,
    NSLayoutAttributeTrailing, NSLayoutAttributeWidth, NSLayoutAttributeHeight, NSLayoutAttributeCenterX, NSLayoutAttributeCenterY };
enum { NSLineBreakByWordWrapping, NSLineBreakByCharWrapping, NSLineBreakByClipping, NSLineBreakByTruncatingHead, NSLineBreakByTruncatingTail, NSLineBreakByTruncatingMiddle };
enum { NSStringDrawingUsesLineFragmentOrigin = 1, NSStringDrawingUsesFontLeading = 2 };
enum { NSTextAlignmentLeft, NSTextAlignmentCenter, NSTextAlignmentRight };
enum { UIButtonTypeCustom, UIButtonTypeSystem, UIBarButtonItemStylePlain = 0, UIBarMetricsDefault = 0 };
enum { UIGestureRecognizerStatePossible, UIGestureRecognizerStateBegan, UIGestureRecognizerStateChanged, UIGestureRecognizerStateEnded, UIGestureRecognizerStateCancelled, UIGestureRecognizerStateFailed };
enum { UIImageOrientationUp, UIImageOrientationDown, UIImageOrientationLeft, UIImageOrientationRight };
enum { UIStatusBarStyleDefault, UIStatusBarStyleLightContent };
enum { UITableViewStylePlain, UITableViewStyleGrouped, UITableViewCellStyleDefault = 0, UITableViewCellSelectionStyleNone = 0, UITableViewCellSeparatorStyleNone = 0 };
enum { UITableViewCellAccessoryNone, UITableViewCellAccessoryDisclosureIndicator, UITableViewCellAccessoryCheckmark = 3 };
enum { UIViewAutoresizingNone, UIViewAutoresizingFlexibleLeftMargin, UIViewAutoresizingFlexibleWidth, UIViewAutoresizingFlexibleRightMargin = 4,
    UIViewAutoresizingFlexibleTopMargin = 8, UIViewAutoresizingFlexibleHeight = 16, UIViewAutoresizingFlexibleBottomMargin = 32 };
enum { UIViewContentModeScaleToFill, UIViewContentModeScaleAspectFit, UIViewContentModeScaleAspectFill, UIViewContentModeRedraw, UIViewContentModeCenter };
static const UILayoutPriority UILayoutPriorityRequired = 1000, UILayoutPriorityDefaultHigh = 750;
static const UILayoutPriority UILayoutPriorityDefaultLow = 250, UILayoutPriorityFittingSizeLevel = 50;

__BEGIN_DECLS
extern const UIEdgeInsets UIEdgeInsetsZero;
extern const CGFloat UITableViewAutomaticDimension;
extern NSString *const NSFontAttributeName, *const NSForegroundColorAttributeName, *const NSParagraphStyleAttributeName;
UIEdgeInsets UIEdgeInsetsMake(CGFloat, CGFloat, CGFloat, CGFloat);
CGRect UIEdgeInsetsInsetRect(CGRect, UIEdgeInsets);
CGContextRef UIGraphicsGetCurrentContext(void);
NSString *NSStringFromCGRect(CGRect), *NSStringFromCGPoint(CGPoint), *NSStringFromCGSize(CGSize);
int UIApplicationMain(int, char *[], NSString *, NSString *);
__END_DECLS

@class UIEvent, UINavigationBar, UINavigationController, UINavigationItem, UITouch, UIView, UIViewController, UIWindow;
@protocol UIApplicationDelegate, UIWindowSceneDelegate, UIScrollViewDelegate, UITableViewDelegate,
    UITableViewDataSource, UICollectionViewDelegate, UICollectionViewDataSource,
    UICollectionViewDelegateFlowLayout, UITextFieldDelegate, UITextViewDelegate,
    UIGestureRecognizerDelegate, UIActionSheetDelegate, UIAlertViewDelegate, UIAppearanceContainer,
    UIImagePickerControllerDelegate, UINavigationControllerDelegate, UIPickerViewDataSource,
    UIPickerViewDelegate, UISearchBarDelegate, UISearchControllerDelegate, UISearchResultsUpdating,
    UITabBarControllerDelegate, UIViewControllerAnimatedTransitioning,
    UIViewControllerContextTransitioning, UIViewControllerTransitionCoordinator,
    UIViewControllerTransitionCoordinatorContext, UIViewControllerTransitioningDelegate,
    UIWebViewDelegate;

@interface NSValue (NSValueUIGeometryExtensions)
@property (nonatomic, readonly) CGPoint CGPointValue;
@property (nonatomic, readonly) CGSize CGSizeValue;
@property (nonatomic, readonly) CGRect CGRectValue;
@property (nonatomic, readonly) UIEdgeInsets UIEdgeInsetsValue;
@end
@interface NSString (NSStringDrawing)
- (CGSize)sizeWithAttributes:(NSDictionary *)attributes;
- (CGRect)boundingRectWithSize:(CGSize)size options:(NSStringDrawingOptions)options attributes:(NSDictionary *)attributes context:(id)context;
@end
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
@property (nonatomic, readonly) CGFloat pointSize, ascender, descender, lineHeight;
+ (UIFont *)systemFontOfSize:(CGFloat)size;
@end
@interface UIImage : NSObject <NSSecureCoding>
@property (nonatomic, readonly) CGSize size;
@property (nonatomic, readonly) CGFloat scale;
@property (nonatomic, readonly) NSTimeInterval duration;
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
@interface UIDevice : NSObject
@property (class, nonatomic, readonly) UIDevice *currentDevice;
@property (nonatomic, readonly, retain) NSString *systemVersion;
@property (nonatomic, readonly) UIUserInterfaceIdiom userInterfaceIdiom;
@end
@interface UITouch : NSObject
@property (nonatomic, readonly, retain) UIView *view;
- (CGPoint)locationInView:(UIView *)view;
@end
@interface UIGestureRecognizer : NSObject
@property (nonatomic, readonly) UIGestureRecognizerState state;
@property (nonatomic, readonly) UIView *view;
- (CGPoint)locationInView:(UIView *)view;
@end
@interface NSLayoutConstraint : NSObject
@property CGFloat constant;
@property UILayoutPriority priority;
@end
@interface UIResponder : NSObject
@property (nonatomic, readonly) UIResponder *nextResponder;
- (BOOL)becomeFirstResponder;
- (BOOL)resignFirstResponder;
- (void)touchesBegan:(NSSet<UITouch *> *)touches withEvent:(UIEvent *)event;
@end
@interface UIApplication : UIResponder
@property (class, nonatomic, readonly) UIApplication *sharedApplication;
@property (nonatomic, readonly) UIWindow *keyWindow;
@property (nonatomic, readonly) CGRect statusBarFrame;
@property (nonatomic, readonly) UIInterfaceOrientation statusBarOrientation;
@end

@interface UIView : UIResponder <NSCoding>
@property (nonatomic) NSInteger tag;
@property (nonatomic, getter=isUserInteractionEnabled) BOOL userInteractionEnabled;
@property (nonatomic, readonly, retain) CALayer *layer;
- (instancetype)initWithFrame:(CGRect)frame;
@end
@interface UIView (UIViewGeometry)
@property (nonatomic) CGRect frame, bounds;
@property (nonatomic) CGPoint center;
@property (nonatomic) CGAffineTransform transform;
@property (nonatomic) CGFloat contentScaleFactor;
@property (nonatomic, getter=isExclusiveTouch) BOOL exclusiveTouch;
@property (nonatomic) BOOL autoresizesSubviews;
@property (nonatomic) UIViewAutoresizing autoresizingMask;
- (CGPoint)convertPoint:(CGPoint)point toView:(UIView *)view;
- (CGPoint)convertPoint:(CGPoint)point fromView:(UIView *)view;
- (CGRect)convertRect:(CGRect)rect toView:(UIView *)view;
- (CGRect)convertRect:(CGRect)rect fromView:(UIView *)view;
- (CGSize)sizeThatFits:(CGSize)size;
- (void)sizeToFit;
@end
@interface UIView (UIViewHierarchy)
@property (nonatomic) UIEdgeInsets layoutMargins;
@property (nonatomic, readonly) UIEdgeInsets safeAreaInsets;
@property (nonatomic, readonly) UIView *superview;
@property (nonatomic, readonly) UIWindow *window;
@property (nonatomic, readonly, copy) NSArray<__kindof UIView *> *subviews;
- (void)addSubview:(UIView *)view;
- (void)removeFromSuperview;
- (void)layoutSubviews;
- (void)setNeedsLayout;
@end
@interface UIView (UIViewRendering)
@property (nonatomic) CGFloat alpha;
@property (nonatomic) BOOL clipsToBounds;
@property (nonatomic) UIViewContentMode contentMode;
@property (nonatomic, getter=isHidden) BOOL hidden;
@property (nonatomic, getter=isOpaque) BOOL opaque;
@property (nonatomic, copy) UIColor *backgroundColor;
@property (nonatomic, retain) UIColor *tintColor;
@property (nonatomic, retain) UIView *maskView;
- (void)setNeedsDisplay;
@end
@interface UIView (UIViewAnimationWithBlocks)
+ (void)animateWithDuration:(NSTimeInterval)seconds animations:(void (^)(void))animations;
@end
@interface UIView (UIViewGestureRecognizers)
@property (nonatomic, copy) NSArray *gestureRecognizers;
@end
@interface UIView (UIConstraintBasedCompatibility)
@property (nonatomic) BOOL translatesAutoresizingMaskIntoConstraints;
@end
@interface UIView (UIConstraintBasedLayoutLayering)
@property (nonatomic, readonly) CGSize intrinsicContentSize;
@end
@interface UIWindow : UIView
@property (nonatomic, retain) UIViewController *rootViewController;
@property (nonatomic) UIWindowLevel windowLevel;
- (void)makeKeyAndVisible;
@end
@interface UILabel : UIView
@property (nonatomic, copy) NSString *text;
@property (nonatomic, copy) NSAttributedString *attributedText;
@property (nonatomic) NSTextAlignment textAlignment;
@property (nonatomic) NSInteger numberOfLines;
@property (nonatomic) NSLineBreakMode lineBreakMode;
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
@property (nonatomic) UIEdgeInsets contentEdgeInsets, titleEdgeInsets, imageEdgeInsets;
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
@property (nonatomic) UIEdgeInsets contentInset, scrollIndicatorInsets;
@property (nonatomic, readonly) UIEdgeInsets adjustedContentInset;
@property (nonatomic) BOOL showsHorizontalScrollIndicator, showsVerticalScrollIndicator;
@property (nonatomic, getter=isPagingEnabled) BOOL pagingEnabled;
@property (nonatomic) CGFloat zoomScale;
@property (nonatomic) BOOL bounces;
@property (nonatomic, getter=isScrollEnabled) BOOL scrollEnabled;
@end
@interface UITextView : UIScrollView
@property (nonatomic, copy) NSString *text;
@property (nonatomic, retain) UIFont *font;
@property (nonatomic) NSRange selectedRange;
@property (nonatomic) UIEdgeInsets textContainerInset;
@end
@interface UITableView : UIScrollView
@property (nonatomic) CGFloat rowHeight, estimatedRowHeight;
@property (nonatomic) UIEdgeInsets separatorInset;
@property (nonatomic, retain) UIView *tableHeaderView, *tableFooterView;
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
@property (nonatomic, readonly) UIViewController *parentViewController, *presentedViewController;
@property (nonatomic) CGSize preferredContentSize;
- (void)viewDidLoad;
- (void)viewWillAppear:(BOOL)animated;
- (void)viewDidAppear:(BOOL)animated;
- (void)viewWillDisappear:(BOOL)animated;
- (void)viewDidDisappear:(BOOL)animated;
- (void)didReceiveMemoryWarning;
@end
@interface UIViewController (UINavigationControllerItem)
@property (nonatomic, readonly, retain) UINavigationController *navigationController;
@property (nonatomic, readonly, retain) UINavigationItem *navigationItem;
@property (nonatomic) BOOL hidesBottomBarWhenPushed;
@end
@interface UINavigationController : UIViewController
@property (nonatomic, readonly) UINavigationBar *navigationBar;
@property (nonatomic, readonly, retain) UIViewController *topViewController;
@property (nonatomic, copy) NSArray<__kindof UIViewController *> *viewControllers;
- (void)pushViewController:(UIViewController *)controller animated:(BOOL)animated;
@end
@interface UITableViewController : UIViewController
@property (nonatomic, retain) UITableView *tableView;
@end

/* Of these, only the superclass is known. */
@interface UIBarItem : NSObject @end
@interface UIBezierPath : NSObject @end
@interface UIEvent : NSObject @end
@interface UISceneConfiguration : NSObject @end
@interface UISceneConnectionOptions : NSObject @end
@interface UISceneSession : NSObject @end
@interface UIStoryboardSegue : NSObject @end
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
@interface NSParagraphStyle : NSObject @end
@interface NSShadow : NSObject @end
@interface NSTextAttachment : NSObject @end
@interface UIAlertAction : NSObject @end
@interface UIBarAppearance : NSObject @end
@interface UICollectionViewLayout : NSObject @end
@interface UICollectionViewLayoutAttributes : NSObject @end
@interface UIDocumentInteractionController : NSObject @end
@interface UIMenuController : NSObject @end
@interface UINavigationItem : NSObject @end
@interface UINib : NSObject @end
@interface UIPasteboard : NSObject @end
@interface UIStoryboard : NSObject @end
@interface UITextPosition : NSObject @end
@interface UITextRange : NSObject @end
@interface UITextSelectionRect : NSObject @end
@interface UIVisualEffect : NSObject @end
@interface NSMutableParagraphStyle : NSParagraphStyle @end
@interface UINavigationBarAppearance : UIBarAppearance @end
@interface UITabBarAppearance : UIBarAppearance @end
@interface UIToolbarAppearance : UIBarAppearance @end
@interface UICollectionViewFlowLayout : UICollectionViewLayout @end
@interface UIBlurEffect : UIVisualEffect @end
@interface UIDatePicker : UIControl @end
@interface UIPinchGestureRecognizer : UIGestureRecognizer @end
@interface UISwipeGestureRecognizer : UIGestureRecognizer @end
@interface UIScreenEdgePanGestureRecognizer : UIPanGestureRecognizer @end
@interface UIActionSheet : UIView @end
@interface UIPickerView : UIView @end
@interface UITableViewHeaderFooterView : UIView @end
@interface UIVisualEffectView : UIView @end
@interface UIPageViewController : UIViewController @end
@interface UISearchController : UIViewController @end
@interface UIImagePickerController : UINavigationController @end
