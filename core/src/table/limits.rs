//! The largest input that the readers take.

/// Bytes in one file, or in one line of a data set.
pub const MAX_BYTES: usize = 256 << 20;
/// Bytes in a Markdown document, whose parser needs many times as much memory.
pub const MAX_MARKDOWN_BYTES: usize = 16 << 20;
/// Rows times columns, blanks included, over all the tables of a file.
pub const MAX_CELLS: usize = 5_000_000;
/// The rows of one table, and its columns. A worksheet holds about half as many rows.
pub const MAX_LINES: usize = 2_000_000;
/// Bytes in one cell. A worksheet's holds 32,767 characters.
pub const MAX_CELL_BYTES: usize = 1 << 20;
/// Runs of letters and runs of digits in one table. Each takes many times its own size once it is understood.
pub const MAX_WORDS: usize = 20_000_000;
/// Positions that the spanning cells of one table cover in all.
pub const MAX_SPANNED_CELLS: usize = 1_000_000;
/// HTML or XML elements inside one another.
pub const MAX_NESTING: usize = 512;
/// Bytes in an xlsx workbook once it is unpacked.
pub const MAX_UNPACKED_BYTES: usize = 512 << 20;
