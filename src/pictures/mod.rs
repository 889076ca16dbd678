//! Boards and games as SVG and HTML.
