"""Working through many records: in order, in flat memory, and on any number of workers."""
