//! `downrange plan`.
