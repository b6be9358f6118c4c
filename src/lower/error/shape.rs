use crate::ast::Keyword;
use crate::catalog::Behavior;
use crate::catalog::{Layer, Sheet, Term};
use crate::city::{Point, Rect, Size};
use crate::diagnostic::{Code, Diagnostic, Mistake, one_of};
use crate::source::Span;

/// An area or a brush that cannot be put on a map as it is written.
pub enum ShapeError {
    /// `rect` is in the coordinates of `what`, a map or a stamp.
    OffMap {
        rect: Rect,
        size: Size,
        what: String,
        declared: Span,
    },
    NotAPlace(Keyword),
    TriggerNotARectangle,
    NotARectangle(&'static str),
    FixedSize(Size),
    DoesNotRepeat {
        stamp: Size,
        area: Option<Size>,
    },
    BrushTooLarge {
        user: Keyword,
        found: Size,
        sizes: &'static [Size],
    },
    UnknownBehavior(u32),
    NoSuchFrame(Sheet, u32),
    NothingToFurnish,
    /// A `sheet` for a grid that is not drawn.
    NoPicture(Layer),
    NoRoomToScatter {
        wanted: i32,
        done: i32,
    },
    WalkBehindStamp,
}

impl Mistake for ShapeError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::OffMap { rect, size, what, declared } => {
                off_map(span, rect, size, &what).related(declared, "its size is given here")
            }
            Self::NotAPlace(keyword) => {
                error(Code::BadShape, format!("{} takes one place, not an area", keyword.describe())).help(
                    "give one tile, like `3,4`; for several, write the statement again or use a `sketch`",
                )
            }
            Self::TriggerNotARectangle => error(Code::BadShape, "a trigger must be a rectangle".into())
                .help("write one trigger for each rectangle; they can all `play` one `cutscene`"),
            Self::NotARectangle(what) => error(Code::BadShape, format!("{what} must be a rectangle"))
                .help("write each rectangle on its own, like `4,15 6x2`"),
            Self::FixedSize(size) => {
                error(Code::BadShape, format!("this is always {size}, and cannot fill another area"))
                    .help("give only its top left corner")
            }
            Self::DoesNotRepeat { stamp, area } => {
                let whole = |length: i32, unit: i32| (length / unit).max(1) * unit;
                let fits = area
                    .map(|area| Size::new(whole(area.width, stamp.width), whole(area.height, stamp.height)));
                error(Code::BadShape, format!("a stamp of {stamp} does not fill this area exactly")).help(
                    fits.map_or("give a rectangle, or its top left corner".into(), |fits| {
                        format!("{fits} would fit")
                    }),
                )
            }
            Self::BrushTooLarge { user, found, sizes } => error(
                Code::BadShape,
                format!("{} needs a brush of {}, and this one is {found}", user.describe(), one_of(sizes)),
            )
            .help("use one such as `small_tree`, `rocks` or `fence`"),
            Self::NoSuchFrame(sheet, frame) => {
                error(Code::OutOfRange, format!("the sheet `{}` has no frame {frame}", sheet.word()))
                    .help(format!("its frames are 0 to {}", sheet.frames() - 1))
            }
            Self::NothingToFurnish => error(Code::NoEffect, "this map has no theme to furnish it by".into())
                .help("`furnish` is for rooms and caves; outdoors, use `scatter`"),
            Self::NoPicture(layer) => {
                error(Code::Contradiction, format!("`{}` holds no tiles, so it has no `sheet`", layer.word()))
                    .help("a sheet is for `ground`, `decor` and `above`")
            }
            Self::UnknownBehavior(value) => error(
                Code::OutOfRange,
                format!("a behavior is from 0 to {}, not {value}", Behavior::LAST_VALUE),
            ),
            Self::NoRoomToScatter { wanted, done } => {
                error(Code::NoRoomToScatter, format!("there is room for only {done} of these {wanted}")).help(
                    "they need bare floor away from people, doors and exits; \
                     ask for fewer, or give a larger area",
                )
            }
            Self::WalkBehindStamp => error(Code::NoEffect, "`walk_behind` does nothing to a stamp".into())
                .help("the stamp's own statements say what is solid"),
        }
    }
}

fn off_map(span: Span, rect: Rect, size: Size, what: &str) -> Diagnostic {
    let last = size.at_zero().last();
    let message = match rect.size {
        Size::TILE => format!("{rect} is outside {what}"),
        _ => format!("this reaches from {} to {}, outside {what}", rect.origin, rect.last()),
    };
    let furthest = Point::new(size.width - rect.size.width, size.height - rect.size.height);
    let fitting = (rect.size != Size::TILE && furthest.x >= 0 && furthest.y >= 0).then(|| {
        let corner = Point::new(rect.origin.x.clamp(0, furthest.x), rect.origin.y.clamp(0, furthest.y));
        format!("{} would fit at {corner}", rect.size)
    });
    Diagnostic::new(Code::OffMap, span, message)
        .help(format!("its tiles run from 0,0 to {last}"))
        .with(fitting, Diagnostic::help)
}
