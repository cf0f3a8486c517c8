"""Readers and writers for the file formats of the field.

Formats are told apart by content. `columns` finds the columns of every table, `vectors` chooses
the reader of an embedding, and `writing` and `saved` replace files and folders safely.
"""
