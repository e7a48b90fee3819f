//! Finds and loads a vendor's library at run time, so that building Ferrule needs no vendor's kit.

#![allow(unsafe_code)]

use std::env;
use std::error::Error;
use std::ffi::{CStr, c_char};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use crate::DeviceError;

/// What a vendor's library is called, and where else than on the loader's path it is kept.
pub(crate) struct Wanted {
    pub title: &'static str,
    /// The best first. A file whose name goes on with a version number matches too.
    pub names: &'static [&'static str],
    pub folders: Vec<PathBuf>,
    pub setting: &'static str,
}

/// It is never unloaded, since a vendor's threads may outlive its device.
pub(crate) struct Library {
    library: ManuallyDrop<libloading::Library>,
    title: &'static str,
    path: PathBuf,
}

impl Library {
    /// # Safety
    /// `F` must be the function's true type.
    pub unsafe fn function<F: Copy>(&self, symbol: &'static str) -> Result<F, DeviceError> {
        // SAFETY: the caller vouches for the type, and the pointer stays good because the library stays loaded.
        let function = unsafe { self.library.get::<F>(symbol.as_bytes()) }.map(|function| *function);
        function.map_err(|_| DeviceError::SymbolAbsent { library: self.title, path: self.path.clone(), symbol })
    }
}

/// Declares a table of a library's functions, under their own names, with a `bind` that fills it.
macro_rules! functions {
    ($table:ident {
        $(fn $name:ident($($argument:ty),*) $(-> $result:ty)?;)*
    } optional {
        $(fn $extra:ident($($extra_argument:ty),*) $(-> $extra_result:ty)?;)*
    }) => {
        #[allow(non_snake_case)]
        #[derive(Clone, Copy)]
        pub(super) struct $table {
            $($name: unsafe extern "system" fn($($argument),*) $(-> $result)?,)*
            $($extra: Option<unsafe extern "system" fn($($extra_argument),*) $(-> $extra_result)?>,)*
        }

        impl $table {
            fn bind(library: &$crate::library::Library) -> Result<Self, $crate::DeviceError> {
                // SAFETY: each type is the one in the vendor's header.
                unsafe {
                    Ok(Self {
                        $($name: library.function(stringify!($name))?,)*
                        $($extra: library.function(stringify!($extra)).ok(),)*
                    })
                }
            }
        }
    };
}
pub(crate) use functions;

impl Wanted {
    /// The first candidate that loads and binds. A `chosen` file or folder is the only place tried.
    pub fn load<T>(
        &self,
        chosen: Option<&Path>,
        search: bool,
        bind: impl Fn(&Library) -> Result<T, DeviceError>,
    ) -> Result<T, DeviceError> {
        let candidates = match chosen.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into())) {
            Some(file) if file.is_file() => vec![file],
            Some(folder) => self.files_in(&folder),
            None if search => self.usual_candidates(),
            None => return Err(DeviceError::SearchOff { setting: self.setting }),
        };
        let mut first_failure = None;
        for candidate in candidates {
            match self.open(candidate).map(|library| bind(&library?)) {
                Some(Ok(bound)) => return Ok(bound),
                Some(Err(failure)) => _ = first_failure.get_or_insert(failure),
                None => {}
            }
        }
        Err(first_failure.unwrap_or_else(|| DeviceError::LibraryAbsent {
            library: self.title,
            tried: chosen.map_or_else(|| self.names.join(", "), |path| path.display().to_string()),
            setting: self.setting,
        }))
    }

    /// The loader knows the plain names. It cannot guess a version number, so its folders are listed too.
    fn usual_candidates(&self) -> Vec<PathBuf> {
        let (variable, system): (_, &[&str]) = if cfg!(windows) {
            ("PATH", &[])
        } else {
            ("LD_LIBRARY_PATH", &["/usr/local/lib", "/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu"])
        };
        let listed = env::var_os(variable).unwrap_or_default();
        let folders = env::split_paths(&listed).chain(self.folders.clone()).chain(system.iter().map(PathBuf::from));
        self.names.iter().map(PathBuf::from).chain(folders.flat_map(|folder| self.files_in(&folder))).collect()
    }

    fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let ranked = folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
            let file = entry.file_name().into_string().ok()?;
            let is_version = |rest: &str| rest.chars().all(|letter| letter == '.' || letter.is_ascii_digit());
            let rank = self.names.iter().position(|name| file.strip_prefix(name).is_some_and(is_version))?;
            Some((rank, entry.path()))
        });
        let mut files: Vec<_> = ranked.collect();
        files.sort();
        files.into_iter().map(|(_, path)| path).collect()
    }

    /// `None` if there is no such library.
    fn open(&self, path: PathBuf) -> Option<Result<Library, DeviceError>> {
        let error = match load(&path) {
            Ok(library) => return Some(Ok(Library { library: ManuallyDrop::new(library), title: self.title, path })),
            Err(error) => error,
        };
        // Windows's own words are in the source.
        let reason = error.source().unwrap_or(&error).to_string();
        // A Unix loader names the file that it misses, which for a missing dependency is another one.
        let is_there = path.is_file() || (cfg!(unix) && !reason.contains(&*path.to_string_lossy()));
        is_there.then_some(Err(DeviceError::LibraryUnloadable { path, reason }))
    }
}

fn load(path: &Path) -> Result<libloading::Library, libloading::Error> {
    #[cfg(windows)]
    if path.is_absolute() {
        use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
        // SAFETY: as below. The flag lets the library find the ones beside it.
        return unsafe { Library::load_with_flags(path, LOAD_WITH_ALTERED_SEARCH_PATH) }.map(Into::into);
    }
    // SAFETY: loading runs the library's initialisers, which the player trusted by installing or naming it.
    unsafe { libloading::Library::new(path) }
}

/// # Safety
/// `text` must be null or a C string.
pub(crate) unsafe fn text(text: *const c_char) -> String {
    // SAFETY: the caller's.
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text) }.to_string_lossy().trim().into() }
}
