//! Files, encodings and spans, and the trait through which all text is read.

mod encoding;
mod file;
mod loader;
mod overlay;
mod span;

pub use encoding::Encoding;
pub use file::{SourceFile, Sources};
pub use loader::{Loader, MemoryLoader, normalize};
pub use overlay::{Buffers, Overlay};
pub use span::{FileId, Span, Spanned};
