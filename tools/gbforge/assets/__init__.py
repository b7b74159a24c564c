"""Users' images, tables and songs as typed values."""
