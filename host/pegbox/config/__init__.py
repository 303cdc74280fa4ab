"""The owner's folder: the config file, and the files that it names."""
