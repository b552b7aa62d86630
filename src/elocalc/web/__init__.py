"""The calculator as one HTML file, which runs this package's own Python in the browser."""
