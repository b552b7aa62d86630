"""Files and data frames in, `Games` out. Nothing here knows a rating rule."""
