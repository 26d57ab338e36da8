"""`kbuild explore`: a face on the public API, built with NiceGUI."""
