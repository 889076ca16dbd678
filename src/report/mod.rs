//! Design reports.
