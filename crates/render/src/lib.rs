//! Draws a billiards scene for one or more eyes.
