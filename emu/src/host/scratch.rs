//! The guest's private temporary folder.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cap_std::fs::Dir;
use tempfile::TempDir;

use super::{Result, errno};

type Made = (TempDir, Arc<Dir>);

/// It is made when first written, and removed with the last clone.
#[derive(Clone, Default)]
pub struct Scratch(Arc<Mutex<Option<Made>>>);

impl Scratch {
    /// For a program that may have to end without dropping it.
    pub fn remover(&self) -> impl Fn() + Send + use<> {
        let scratch = Arc::downgrade(&self.0);
        move || _ = scratch.upgrade().and_then(|scratch| Self(scratch).lock().take())
    }

    pub(super) fn existing(&self) -> Option<Arc<Dir>> {
        self.lock().as_ref().map(|(_, folder)| folder.clone())
    }

    pub(super) fn make(&self) -> Result<Arc<Dir>> {
        if let Some(folder) = self.existing() {
            return Ok(folder);
        }
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let temporary = tempfile::Builder::new().prefix("isadiff-").permissions(private).tempdir().map_err(errno)?;
        let folder = Arc::new(Dir::open_ambient_dir(&temporary, cap_std::ambient_authority()).map_err(errno)?);
        Ok(self.lock().insert((temporary, folder)).1.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Option<Made>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
