//! The binary's allocator. A search on a claim makes millions of short numbers and expressions, and
//! with the system's allocator it spends a quarter of its time on their memory.
//!
//! The library chooses none: that is for the program that uses it.

use std::alloc::{self, Layout};
use std::ffi::c_void;

use gmp_mpfr_sys::gmp;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Has GMP and MPFR take their memory from the same allocator.
///
/// # Safety
///
/// Neither may hold any memory yet, or be in use on another thread.
pub unsafe fn share_with_gmp() {
    // SAFETY: the three functions agree on the layout of a block, and GMP names its true size.
    unsafe { gmp::set_memory_functions(Some(allocate), Some(reallocate), Some(free)) }
}

/// As `malloc` aligns a block. Rust's allocators take no empty one.
fn layout(size: usize) -> Layout {
    Layout::from_size_align(size.max(1), 16).expect("the limits keep numbers far smaller")
}

/// GMP takes no null pointer for an answer.
fn or_abort(block: *mut u8, size: usize) -> *mut c_void {
    if block.is_null() {
        alloc::handle_alloc_error(layout(size));
    }
    block.cast()
}

extern "C" fn allocate(size: usize) -> *mut c_void {
    // SAFETY: the layout is not empty.
    or_abort(unsafe { alloc::alloc(layout(size)) }, size)
}

unsafe extern "C" fn reallocate(block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: the block has the old size, and the new one makes a valid layout.
    or_abort(unsafe { alloc::realloc(block.cast(), layout(old), layout(new).size()) }, new)
}

unsafe extern "C" fn free(block: *mut c_void, size: usize) {
    // SAFETY: the block has this size.
    unsafe { alloc::dealloc(block.cast(), layout(size)) }
}
