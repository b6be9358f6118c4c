//! Files, encodings and spans, and the trait through which all text is read.

mod encoding;
mod file;
mod loader;
mod names;
mod overlay;
mod span;

pub use encoding::Encoding;
pub use file::{SourceFile, Sources};
pub use loader::{Loader, MemoryLoader, normalize};
pub use names::{has_extension, is_lock, is_mist, lock_of, output_of};
pub use overlay::{Buffers, Overlay};
pub use span::{FileId, Span, Spanned};
